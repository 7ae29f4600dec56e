#include "places.hpp"

#include <malecon/import/load.hpp>
#include <malecon/traffic/ways.hpp>

#include <numbers>

namespace malecon {
namespace {

constexpr float farthest_lane = 25;  // metres

RoadId read_road(const Keys& place, const City& city) {
    return city.network.lane(read_lane_place(place, std::nullopt, city).lane).road;
}

}  // namespace

glm::vec3 read_place(const Keys& place, const std::optional<Georeference>& georeference) {
    place.allow_only({"x", "y", "z", "lat", "lon"});
    const auto x = place.number("x", -widest_city, widest_city);
    const auto y = place.number("y", -widest_city, widest_city);
    const auto latitude = place.number("lat", -90.0, 90.0);
    const auto longitude = place.number("lon", -180.0, 180.0);
    const float z = place.number("z", -200.0f, 2000.0f).value_or(0);
    if (x && y && !latitude && !longitude) return {*x, *y, z};
    if (x || y || !latitude || !longitude)
        place.refuse("a place should have x and y, in metres, or else lat and lon, in degrees");
    if (!georeference) place.refuse("this city has no latitudes, so give x and y, in metres");
    const glm::vec2 metres = to_metres(*georeference, *latitude, *longitude);
    if (!(glm::length(metres) < 2 * widest_city))
        place.refuse("this place is far from the city. Check that lat and lon are not swapped");
    return {metres, z};
}

glm::vec3 read_point(const Keys& place, const City& city) {
    const glm::vec3 given = read_place(place, city.georeference);
    return given + glm::vec3(0, 0, city.ground().at(given));
}

LanePlace read_lane_place(const Keys& place, const std::optional<Keys>& toward, const City& city) {
    const glm::vec3 at = read_point(place, city);
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    std::vector<float> headings{0, quarter, 2 * quarter, 3 * quarter};
    if (toward) {
        const glm::vec3 way = read_place(*toward, city.georeference) - at;
        headings = {std::atan2(way.y, way.x)};
    }
    std::vector<LanePlace> found;
    for (const float heading : headings)
        if (const std::optional<LanePlace> lane =
                nearest_lane(city, {at, heading}, LaneKind::road_lane_with_traffic, farthest_lane))
            found.push_back(*lane);
    if (found.empty())
        place.refuse(fmt::format(
            "this place should be within {} m of a lane with traffic. A click in the X-ray view "
            "copies a place",
            farthest_lane));
    const LanePlace nearest = std::ranges::min(found, {}, [&](LanePlace lane) {
        return glm::distance(city.network.pose_at(lane).position, at);
    });
    if (toward && std::cos(city.network.pose_at(nearest).heading - headings.front()) < 0)
        toward->refuse("no lane there runs toward this place: the street is one-way");
    return nearest;
}

std::vector<RoadId> read_roads(const Keys& keys, std::string_view key, const City& city) {
    std::vector<RoadId> roads;
    for (const Keys& place : keys.tables(key)) roads.push_back(read_road(place, city));
    return roads;
}

std::vector<std::string> check_way(const Keys& keys, std::string_view key, LanePlace start,
                                   const City& city) {
    constexpr float fair_detour = 400;  // metres, on top of twice the distance
    std::vector<std::string> warnings;
    const auto along = [&](LaneId lane, glm::vec3 place) {
        return to_metres(
            std::ranges::min(city.network.points(lane), {}, [&](const LanePoint& point) {
                return glm::distance(point.pose.position, place);
            }).distance);
    };
    LaneId from = start.lane;
    glm::vec3 before = city.network.pose_at(start).position;
    for (const Keys& place : keys.tables(key)) {
        const std::vector<LaneId> way = way_to(city.network, from, read_road(place, city));
        if (way.empty()) place.refuse("no lanes lead to this place from the one before it");
        from = way.back();
        const glm::vec3 here = read_point(place, city);
        float metres = 0;
        if (way.size() > 1)
            metres = city.network.lane(way.front()).metres() - along(way.front(), before) +
                     along(way.back(), here);
        for (std::size_t i = 1; i + 1 < way.size(); ++i)
            metres += city.network.lane(way[i]).metres();
        if (const float apart = glm::distance(std::exchange(before, here), here);
            metres > 2 * apart + fair_detour)
            warnings.push_back(place.remark(fmt::format(
                "the {} cannot be driven as given. This place is {:.0f} m from the one before, but "
                "one-way streets or banned turns make it a drive of {:.0f} m",
                key, apart, metres)));
    }
    return warnings;
}

}  // namespace malecon
