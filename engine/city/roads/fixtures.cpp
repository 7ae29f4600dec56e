// Where street lamps, traffic lights and signs stand.
#include "fixtures.hpp"

#include "kerbsides.hpp"
#include "parking.hpp"
#include "streets.hpp"
#include "structures.hpp"

namespace malecon {
namespace {

constexpr float lamp_spacing = 34;  // metres
constexpr float from_kerb = 0.6f;
constexpr float lamp_reach = 2;
constexpr int farthest_signal = 50;

/// Whether a deck or a trench that is not its own comes within `margin` of a fixture.
bool meets_structure(const City& city, glm::vec3 foot, float margin) {
    constexpr float own = 0.7f;  // metres
    return is_near_slab(city, foot, margin, foot.z + own,
                        foot.z + tallest_fixture + deck_thickness) ||
           is_near_slab(city, foot, 0, foot.z - roof_depth, foot.z - own);
}

/// `aside` from a point of a road: on the ground if that is, and else level with it.
glm::vec3 foot_beside(const Streets& city, glm::vec3 point, glm::vec2 aside) {
    const glm::vec2 place = glm::vec2(point) + aside;
    return {place, city.ground().holds(point) ? city.ground().at(place) : point.z};
}

/// A long vehicle cuts the corner of a turn.
bool is_clear(const City& city, glm::vec3 foot) {
    return !is_in_building(city, foot + glm::vec3(0, 0, 1), 0.25f) &&
           !is_near_lane(city, foot, 1.7f, 2.9f) && !meets_structure(city, foot, 0.5f);
}

/// From the stop line, the first light is above the roof or beside the door. So a second stands
/// beyond the junction.
void add_far_signal(const City& city, LaneId id, std::vector<Fixture>& fixtures) {
    const RoadNetwork& network = city.network;
    const Lane& lane = network.lane(id);
    if (lane.is_turn || !lane.carries_traffic() || !network.lane(lane.first_exit).signal.exists() ||
        !network.is_outermost_in_use(id))
        return;
    const Pose end = network.points(id).back().pose;
    if (std::abs(city.ground().rise_of(end.position)) > 1) return;
    const float lane_width = network.road(lane.road).lane_width;
    const float kerb_side = network.kerb_side();
    const float to_kerb = lane_width * (static_cast<float>(lane.from_kerb) + 0.5f) + from_kerb;
    const float to_far_kerb = to_kerb - network.road(lane.road).width() - 2 * from_kerb;
    for (int ahead = 2 + static_cast<int>(1.4f * lane_width * static_cast<float>(lane.abreast));
         ahead <= farthest_signal; ahead += 2)
        for (const float out :
             {to_kerb, to_kerb + 2 * from_kerb, 0.0f, to_kerb + 4, -4.0f, -8.0f, to_far_kerb}) {
            const glm::vec3 foot = city.ground().under(glm::vec2(end.position) +
                                                       end.forward() * static_cast<float>(ahead) +
                                                       left_of(end.forward()) * kerb_side * out);
            if (std::abs(out) > 0.6f * static_cast<float>(ahead) || !is_clear(city, foot) ||
                !is_near_lane(city, foot, 4.5f, 4.5f) || is_near_parked_car(city, foot, 3))
                continue;
            fixtures.push_back({Fixture::Kind::traffic_light,
                                lane.road,
                                foot,
                                -end.forward(),
                                {},
                                network.lane(lane.first_exit).signal,
                                lane.junction});
            return;
        }
}

void add_bus_stops(const City& city, LaneId id, std::vector<Fixture>& fixtures) {
    const RoadNetwork& network = city.network;
    const RoadId road = network.lane(id).road;
    for (const LanePlace stop : network.bus_stops_on(id)) {
        const Pose pose = network.pose_at(stop);
        const float left =
            (network.road(road).lane_width / 2 + network.lane(id).cycle_width() + from_kerb) *
            network.kerb_side();
        const glm::vec3 foot = foot_beside(city, pose.position, left_of(pose.forward()) * left);
        if (is_clear(city, foot))
            fixtures.push_back({Fixture::Kind::bus_stop, road, foot, -pose.forward()});
    }
}

void add_signal_or_sign(const City& city, LaneId id, std::vector<Fixture>& fixtures) {
    const RoadNetwork& network = city.network;
    const Lane& lane = network.lane(id);
    if (lane.is_turn || !network.is_outermost_in_use(id)) return;
    const Road& road = network.road(lane.road);
    const Signal& signal = network.lane(lane.first_exit).signal;
    const Sign sign = lane.is_backward ? road.sign_at_start : road.sign_at_end;
    if (!signal.exists() && sign == Sign::none) return;

    const auto kind = signal.exists()
                          ? Fixture::Kind::traffic_light
                          : (sign == Sign::stop ? Fixture::Kind::stop : Fixture::Kind::give_way);
    const float kerb_side = network.kerb_side();
    const float to_kerb = road.lane_width * (static_cast<float>(lane.from_kerb) + 0.5f);
    for (const float back : {0.0f, 2.0f, 5.0f})
        for (const float out : {from_kerb, 3 * from_kerb}) {
            const Pose pose = network.pose_at(network.place_at(id, lane.metres() - back));
            const glm::vec2 outward = left_of(pose.forward()) * kerb_side;
            const glm::vec3 foot = foot_beside(city, pose.position, outward * (to_kerb + out));
            if (!is_clear(city, foot)) continue;
            const bool has_mast =
                city.ground().rise_of(foot) >= 0 && !meets_structure(city, foot, longest_arm);
            const float arm =
                std::min(out + road.lane_width * static_cast<float>(lane.abreast) / 2, longest_arm);
            fixtures.push_back({kind, lane.road, foot, -pose.forward(),
                                has_mast ? -outward * arm : glm::vec2(), signal, lane.junction});
            return;
        }
}

void add_bollards(const City& city, const Barrier& barrier, std::vector<Fixture>& fixtures) {
    constexpr float spacing = 1.5f;  // metres
    const Road& road = city.network.road(barrier.road);
    const RoadSpan& span = city.network.span(barrier.road);
    if (span.end - span.start < 1) return;  // the traffic of other roads may sweep over it
    const float along = std::clamp(barrier.metres, span.start + 0.5f, span.end - 0.5f);
    const Polyline piece = cut(road.centre, along - 0.5f, along + 0.5f);
    const glm::vec2 forward = glm::normalize(glm::vec2(piece.back() - piece.front()));
    const int count = static_cast<int>(road.width() / spacing);
    for (int i = 0; i < count; ++i) {
        const float aside = (static_cast<float>(i) - static_cast<float>(count - 1) / 2) * spacing;
        const glm::vec3 foot =
            foot_beside(city, piece.front(), forward / 2.0f + left_of(forward) * aside);
        if (!nearest_lane(city, {foot, 0}, LaneKind::with_traffic, 3))
            fixtures.push_back({Fixture::Kind::bollard, barrier.road, foot, forward});
    }
}

}  // namespace

void add_lamps(const City& city, RoadId id, std::vector<Fixture>& fixtures) {
    const Road& road = city.network.road(id);
    const auto [start, end] = city.network.span(id);
    const int count = static_cast<int>(std::lround((end - start) / lamp_spacing));
    if (road.road_class == RoadClass::service || road.is_beyond_map || road.is_rural) return;
    for (int i = 0; i < count; ++i) {
        const float along =
            glm::mix(start, end, (static_cast<float>(i) + 0.5f) / static_cast<float>(count));
        const Polyline piece = cut(road.centre, along - 0.5f, along + 0.5f);
        const glm::vec2 left = left_of(glm::normalize(glm::vec2(piece.back() - piece.front())));
        for (const std::size_t side : {0, 1}) {
            if (road.lane_count() <= 2 && (side == 1) != (i % 2 == 0)) continue;
            const glm::vec2 outward = side == 0 ? -left : left;
            const float out = road.width() / 2 + from_kerb +
                              (has_cycle_lane(city, id, side) ? cycle_lane_width : 0);
            fixtures.push_back({.kind = Fixture::Kind::lamp,
                                .road = id,
                                .foot = foot_beside(city, piece.front(), outward * out),
                                .facing = -outward,
                                .has_street_name = i == 0 && !road.name.empty()});
        }
    }
}

std::vector<Fixture> fixtures_in(const City& city, const Rect& area) {
    std::vector<Fixture> fixtures;
    const auto is_outside = [&](const Fixture& fixture) {
        return !area.contains(fixture.foot) || fixture.foot.x == area.max.x ||
               fixture.foot.y == area.max.y;
    };
    city.road_index.for_each_in(
        area, [&](std::uint32_t road) { add_lamps(city, RoadId{road}, fixtures); });
    std::erase_if(fixtures, [&](const Fixture& lamp) {
        return is_outside(lamp) || city.ground().rise_of(lamp.foot) < 0 ||
               !is_clear(city, lamp.foot) || meets_structure(city, lamp.foot, lamp_reach);
    });
    city.lane_index.for_each_in(area.grown(longest_arm), [&](std::uint32_t lane) {
        add_signal_or_sign(city, LaneId{lane}, fixtures);
        add_bus_stops(city, LaneId{lane}, fixtures);
    });
    city.lane_index.for_each_in(area.grown(farthest_signal + longest_arm), [&](std::uint32_t lane) {
        add_far_signal(city, LaneId{lane}, fixtures);
    });
    for (const Barrier& barrier : city.network.plan().barriers)
        if (city.road_index.rect(index_of(barrier.road)).overlaps(area))
            add_bollards(city, barrier, fixtures);
    std::erase_if(fixtures, is_outside);
    return fixtures;
}

}  // namespace malecon
