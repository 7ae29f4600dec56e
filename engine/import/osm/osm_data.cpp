#include "osm_data.hpp"

#include <algorithm>

namespace malecon {

std::string_view Tags::find(std::string_view key) const {
    for (const auto& [own_key, value] : pairs_)
        if (own_key == key) return value;
    return {};
}

bool Tags::has_key_with(std::string_view part) const {
    return std::ranges::any_of(
        pairs_, [&](const auto& pair) { return pair.first.find(part) != std::string::npos; });
}

bool Tags::is_any(std::string_view key, std::initializer_list<std::string_view> values) const {
    return std::ranges::count(values, (*this)[key]) > 0;
}

std::vector<Line> OsmData::lines_of(const Way& way) const {
    std::vector<Line> lines(1);
    lines.back().reserve(way.nodes.size());
    for (const OsmId node : way.nodes)
        if (const auto found = positions.find(node); found != positions.end())
            lines.back().push_back(found->second);
        else
            lines.emplace_back();
    std::erase_if(lines, [](const Line& line) { return line.size() < 2; });
    return lines;
}

void OsmData::for_each_area(const std::function<bool(const Tags&)>& wanted,
                            const std::function<void(const Tags&, const Outline&)>& visit) const {
    const auto is_whole = [&](const Way& way) {
        return std::ranges::all_of(way.nodes, [&](OsmId node) { return positions.contains(node); });
    };
    for (const auto& [id, way] : ways) {
        if (!wanted(way.tags)) continue;
        Outline outline;
        if (std::vector<Line> lines = lines_of(way); !is_whole(way)) {
            outline.fragments = std::move(lines);
        } else if (way.nodes.size() > 3 && lines[0].front() == lines[0].back()) {
            lines[0].pop_back();
            outline.region = Region(Polygon{lines});
        }
        visit(way.tags, outline);
    }
    for (const auto& [id, multipolygon] : multipolygons) {
        if (!wanted(multipolygon.tags)) continue;
        std::vector<Line> lines;
        bool has_all = true;  // with a ring missing, a courtyard could be taken for the building
        for (const OsmId member : multipolygon.ways) {
            const auto way = ways.find(member);
            has_all = has_all && way != ways.end() && is_whole(way->second);
            if (way != ways.end())
                std::ranges::move(lines_of(way->second), std::back_inserter(lines));
        }
        visit(multipolygon.tags,
              has_all ? Outline{Region::enclosed_by(lines), {}} : Outline{{}, lines});
    }
}

}  // namespace malecon
