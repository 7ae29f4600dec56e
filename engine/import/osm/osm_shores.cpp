// Each loose end of a shore is carried straight out to a frame, which the shores then divide into
// faces. What remains is to tell the wet faces from the dry.
#include "osm_shores.hpp"

#include <algorithm>

#include "osm_style.hpp"

namespace malecon {
namespace {

/// The places that are surely dry: some points of the roads that are on the ground.
Line dry_places_of(const OsmData& data) {
    constexpr std::size_t enough = 400;
    Line all;
    for (const auto& [id, way] : data.ways)
        if (is_road(way.tags) && !way.tags.has("bridge") && !way.tags.has("tunnel"))
            for (const Line& line : data.lines_of(way))
                all.insert(all.end(), line.begin(), line.end());
    Line some;
    for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / enough) some.push_back(all[i]);
    return some;
}

/// With a line from each loose end out of `frame`, across that edge of `map` which it is nearest.
std::vector<Line> carried_on(std::span<const Line> shores, const Rect& map, const Rect& frame) {
    std::map<std::pair<float, float>, int> ends;
    for (const Line& line : shores)
        for (const glm::vec2 end : {line.front(), line.back()}) ++ends[{end.x, end.y}];
    std::vector<Line> lines(shores.begin(), shores.end());
    for (const auto& [place, count] : ends) {
        if (count % 2 == 0) continue;
        const glm::vec2 end(place.first, place.second);
        const glm::vec2 beyond = glm::max(map.min - end, end - map.max);
        const int axis = beyond.x > beyond.y ? 0 : 1;
        glm::vec2 far = end;
        far[axis] = end[axis] < map.centre()[axis] ? frame.min[axis] - 1 : frame.max[axis] + 1;
        lines.push_back({end, far});
    }
    return lines;
}

float share_within(const Polygon& face, std::span<const glm::vec2> places) {
    const Rect bounds = bounds_of(face);
    return static_cast<float>(std::ranges::count_if(
               places,
               [&](glm::vec2 place) { return bounds.contains(place) && contains(face, place); })) /
           static_cast<float>(places.size());
}

/// Just to the left of the middle of a line's longest piece.
glm::vec2 beside(std::span<const glm::vec2> line, float metres) {
    std::size_t longest = 1;
    for (std::size_t i = 2; i < line.size(); ++i)
        if (glm::distance(line[i - 1], line[i]) > glm::distance(line[longest - 1], line[longest]))
            longest = i;
    return (line[longest - 1] + line[longest]) / 2.0f +
           left_of(glm::normalize(line[longest] - line[longest - 1])) * metres;
}

/// Whether the way between two places crosses `lines` an odd number of times.
bool are_parted(std::span<const Line> lines, glm::vec2 from, glm::vec2 to) {
    bool is_odd = false;
    for (const Line& line : lines)
        for (std::size_t i = 1; i < line.size(); ++i) {
            const glm::vec2 a = line[i - 1];
            const glm::vec2 b = line[i];
            if ((cross(to - from, a - from) > 0) != (cross(to - from, b - from) > 0) &&
                (cross(b - a, from - a) > 0) != (cross(b - a, to - a) > 0))
                is_odd = !is_odd;
        }
    return is_odd;
}

constexpr float just_beside = 0.05f;  // metres

}  // namespace

std::vector<Polygon> sea_of(const OsmData& data) {
    constexpr float most_drowned = 0.1f;  // of the roads; past this, the coastline is broken
    std::vector<Line> coasts;
    for (const auto& [id, way] : data.ways)
        if (way.tags["natural"] == "coastline")
            std::ranges::move(data.lines_of(way), std::back_inserter(coasts));
    if (coasts.empty()) return {};
    const Line dry = dry_places_of(data);
    if (dry.empty()) return {};
    const Rect map = bounds_of(dry);
    const Rect frame = map.grown(farthest_horizon);
    std::vector<Polygon> faces = Region(polygon_of(frame)).split_by(carried_on(coasts, map, frame));

    Line to_the_left;
    Line to_the_right;
    for (const Line& coast : coasts) {
        to_the_left.push_back(beside(coast, just_beside));
        to_the_right.push_back(beside(coast, -just_beside));
    }
    std::erase_if(faces, [&](const Polygon& face) {
        return share_within(face, to_the_right) <= share_within(face, to_the_left) ||
               share_within(face, dry) > most_drowned;
    });
    return faces;
}

/// An outline has no direction, so its inside is the side with fewer roads.
std::vector<Polygon> closed_along_edge(const OsmData& data, std::span<const Line> fragments) {
    constexpr float most_drowned = 0.02f;  // of the roads
    const Line dry = dry_places_of(data);
    if (dry.empty() || fragments.empty()) return {};
    const Rect map = bounds_of(dry);
    Rect frame = map;
    for (const Line& line : fragments) frame.add(bounds_of(line));
    frame = frame.grown(1);
    const std::vector<Line> lines = carried_on(fragments, map, frame);

    struct Bank {
        std::vector<Polygon> faces;
        float roads = 0;
    };
    std::array<Bank, 2> sides;
    for (Polygon& face : Region(polygon_of(frame)).split_by(lines)) {
        Bank& side =
            sides[are_parted(lines, dry.front(), beside(face.rings.front(), just_beside)) ? 1 : 0];
        side.roads += share_within(face, dry);
        side.faces.push_back(std::move(face));
    }
    const Bank& inside = *std::ranges::min_element(sides, {}, &Bank::roads);
    return inside.roads <= most_drowned ? inside.faces : std::vector<Polygon>();
}

}  // namespace malecon
