#include "kerbsides.hpp"

#include <ranges>

#include "city/swath.hpp"
#include "parking.hpp"
#include "streets.hpp"

namespace malecon {
namespace {

constexpr float cycle_lane_flare = 3;  // metres, over which it opens

std::size_t side_of(const Streets& city, const Lane& lane) {
    return (city.network.kerb_side() > 0) != lane.is_backward ? 1 : 0;
}

bool has_room_for_cycle_lane(const Catalogue& city, const Lane& lane) {
    constexpr float stride = 4;  // metres
    const Kerb kerb = Kerb::of(city, lane);
    const auto [start, end] = cycle_span(city, lane);
    const auto margin_of = [&](const Lane& other) {
        if (other.road == lane.road || other.exit_count == 0) return std::optional<float>();
        return std::optional(other.is_turn ? 1.8f : 1.4f + other.cycle_width());
    };
    for (int i = 0; start + static_cast<float>(i) * stride < end; ++i) {
        const float metres = start + static_cast<float>(i) * stride;
        const glm::vec3 from = kerb.at(metres, cycle_lane_width / 2).position;
        const Swath swath{from,
                          kerb.at(std::min(metres + stride, end), cycle_lane_width / 2).position,
                          cycle_lane_width / 2};
        if (!city.ground().holds(from) || !is_clear_of_walls(city, swath) ||
            !is_clear_of_trees(city, swath) || !is_clear_of_lanes(city, swath, 3, margin_of))
            return false;
    }
    return true;
}

}  // namespace

Kerb Kerb::of(const Streets& city, const Lane& lane) {
    return {city, lane.road, side_of(city, lane)};
}

Pose Kerb::at(float metres, float out) const {
    constexpr float reach = 0.4f;  // metres
    const Polyline piece = cut(road.centre, metres - reach, metres + reach);
    const glm::vec2 forward = glm::normalize(glm::vec2(piece.back() - piece.front()));
    return {(piece.front() + piece.back()) / 2.0f +
                glm::vec3(left_of(forward) * leftward * (road.width() / 2 + out), 0),
            std::atan2(forward.y, forward.x)};
}

Polygon Kerb::strip(float start, float end, float depth, float taper) const {
    constexpr float overlap = 0.2f;  // metres, with the lanes
    Ring ring =
        line_of(offset_left(cut(road.centre, start, end), leftward * (road.width() / 2 + depth)));
    for (const glm::vec2 point : offset_left(cut(road.centre, start - taper, end + taper),
                                             leftward * (road.width() / 2 - overlap)) |
                                     std::views::reverse)
        ring.push_back(point);
    return {{std::move(ring)}};
}

void lay_cycle_lanes(Catalogue& city) {
    for (std::uint32_t i = 0; i < city.network.lanes().size(); ++i) {
        const Lane& lane = city.network.lane(LaneId{i});
        if (lane.is_turn) break;  // they come last
        const Kerb kerb = Kerb::of(city, lane);
        if (kerb.kerbside.has_cycle_lane && lane.from_kerb == 0 && has_pavement(kerb.road) &&
            !kerb.road.is_single_track && lane.metres() > 3 * cycle_taper &&
            has_room_for_cycle_lane(city, lane))
            city.network.add_cycle_lane(LaneId{i});
    }
}

RoadSpan cycle_span(const Streets& city, const Lane& lane) {
    constexpr float from_ends = cycle_taper / 2;
    const auto [start, end] = city.network.span(lane.road);
    return {start + from_ends, end - from_ends};
}

bool has_cycle_lane(const Streets& city, RoadId road, std::size_t side) {
    if (!city.network.road(road).kerbsides[side].has_cycle_lane) return false;
    return std::ranges::any_of(city.network.lanes_of(road), [&](const Lane& lane) {
        return lane.has_cycle_lane && side_of(city, lane) == side;
    });
}

std::vector<Polygon> widenings_near(const City& city, const Rect& area, std::span<const Bay> bays) {
    std::vector<Polygon> outlines;
    for (const Bay& bay : bays)
        outlines.push_back(Kerb(city, bay.road, bay.side)
                               .strip(bay.span.start, bay.span.end, bay_depth, bay_flare));
    city.road_index.for_each_in(area, [&](std::uint32_t road) {
        for (const Lane& lane : city.network.lanes_of(RoadId{road})) {
            if (!lane.has_cycle_lane) continue;
            const auto [start, end] = cycle_span(city, lane);
            outlines.push_back(
                Kerb::of(city, lane).strip(start, end, cycle_lane_width, cycle_lane_flare));
        }
    });
    return outlines;
}

}  // namespace malecon
