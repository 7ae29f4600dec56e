#include "osm_data.hpp"

#include <algorithm>

namespace malecon {

std::string_view Tags::operator[](std::string_view key) const {
    for (const auto& [own_key, value] : pairs_)
        if (own_key == key) return value;
    return {};
}

bool Tags::is_any(std::string_view key, std::initializer_list<std::string_view> values) const {
    return std::ranges::count(values, (*this)[key]) > 0;
}

std::optional<Line> OsmData::line_of(const Way& way) const {
    Line line;
    for (const OsmId node : way.nodes) {
        const auto found = positions.find(node);
        if (found == positions.end()) return std::nullopt;
        line.push_back(found->second);
    }
    return line;
}

void OsmData::for_each_area(const std::function<bool(const Tags&)>& wanted,
                            const std::function<void(const Tags&, const Region&)>& visit) const {
    for (const auto& [id, way] : ways) {
        if (!wanted(way.tags)) continue;
        std::optional<Line> ring = line_of(way);
        const bool is_closed = ring && ring->size() > 3 && ring->front() == ring->back();
        if (is_closed) ring->pop_back();
        visit(way.tags, is_closed ? Region(Polygon{{*ring}}) : Region());
    }
    for (const auto& [id, multipolygon] : multipolygons) {
        if (!wanted(multipolygon.tags)) continue;
        std::vector<Line> lines;
        for (const OsmId member : multipolygon.ways)
            if (const auto way = ways.find(member); way != ways.end())
                if (std::optional<Line> line = line_of(way->second))
                    lines.push_back(std::move(*line));
        // With a ring missing, a courtyard could be taken for the building.
        visit(multipolygon.tags,
              lines.size() == multipolygon.ways.size() ? Region::enclosed_by(lines) : Region());
    }
}

}  // namespace malecon
