#include "examiner.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "sight/sight_lines.hpp"

namespace malecon {
namespace {

constexpr Tick second = to_ticks(1);

bool has_red_light(const RoadNetwork& network, LaneId lane, Tick now) {
    return std::ranges::all_of(
        network.lanes().subspan(index_of(network.lane(lane).first_exit),
                                network.lane(lane).exit_count),
        [&](const Lane& turn) { return turn.signal.light_at(now) == Light::red; });
}

/// Where two roads part, their lanes overlap, and a car may be on either.
bool may_have_green_light(const City& city, const Pose& pose, RoadId unless_on, Tick now) {
    constexpr float same_way = 0.9f;  // a cosine
    constexpr float near_line = 8;    // metres
    constexpr float on_it = 2;
    bool found = false;
    city.lane_index.for_each_in(Rect::around(pose.position, near_line), [&](std::uint32_t index) {
        const LaneId id{index};
        const Lane& lane = city.network.lane(id);
        if (lane.is_turn || !lane.carries_traffic() || lane.road == unless_on) return;
        const Pose line =
            city.network.pose_at(city.network.place_at(id, city.network.stop_line(id)));
        const glm::vec3 offset = pose.position - line.position;
        found = found || (glm::length(offset) < near_line &&
                          std::abs(cross(line.forward(), offset)) < on_it &&
                          glm::dot(line.forward(), pose.forward()) > same_way &&
                          city.network.lane(lane.first_exit).signal.exists() &&
                          !has_red_light(city.network, id, now));
    });
    return found;
}

}  // namespace

const Measures& Examiner::watch(const DriverState& driver, const Frame& frame,
                                std::span<const Hazard> hazards) {
    constexpr float lightest_blow = 0.3f;   // metres a second
    constexpr float lightest_brake = 0.1f;  // of the pedal's travel
    const Car& car = driver.car;
    measures_.events.clear();
    std::vector<Car> traffic = frame.cars;
    traffic.insert(traffic.end(), frame.near_player.begin(), frame.near_player.end());
    measures_.following = find_following(city_, car, traffic);
    measures_.cars_in_sight = count_in_sight(city_, frame.views, frame.cars);

    note_if(DriverEvent::collision, driver.impact > lightest_blow, 1, second);
    watch_the_lane(car, frame.tick);
    watch_hazards(frame, hazards);
    note_if(DriverEvent::braking_begun, driver.controls.brake > lightest_brake && driver.gear > 0,
            1, second / 10);
    return measures_;
}

void Examiner::note_if(DriverEvent event, bool holds, Tick patience, Tick rest) {
    Spell& spell = spells_[index_of(event)];
    spell.held = holds ? spell.held + 1 : 0;
    spell.rested = holds ? 0 : spell.rested + 1;
    if (spell.rested >= rest) spell.is_noted = false;
    if (spell.held >= patience && !std::exchange(spell.is_noted, true))
        measures_.events.push_back(event);
}

void Examiner::watch_the_lane(const Car& car, Tick now) {
    constexpr float tolerance = 1.1f;    // of the speed limit
    constexpr float well_within = 1.2f;  // metres from a lane's middle
    const RoadNetwork& network = city_.network;
    const std::optional<LanePlace> place =
        lane_under(city_, car.pose, LaneKind::any_road_lane, on_a_lane);
    if (place) lane_ = &network.lane(place->lane);
    if (lane_ != nullptr) measures_.street = network.road(lane_->road).name;
    measures_.lane_offset =
        place ? std::optional(left_of_lane(network, *place, car.pose)) : std::nullopt;
    note_if(DriverEvent::speeding, lane_ != nullptr && car.speed > tolerance * lane_->speed_limit,
            second, 2 * second);
    const Pose reversed{car.pose.position, car.pose.heading + std::numbers::pi_v<float>};
    note_if(DriverEvent::wrong_way,
            car.speed > 1 && lane_under(city_, reversed, LaneKind::any_road_lane, well_within),
            second, 3 * second);

    // The light counts as the nose crosses the stop line.
    const auto is_past_line = [&](LaneId lane) {
        const Pose line = network.pose_at(network.place_at(lane, network.stop_line(lane)));
        return glm::dot(glm::vec2(car.pose.position - line.position), line.forward()) +
                   car.look.vehicle().length / 2 >
               0;
    };
    if (const std::optional<LaneId> lane = std::exchange(approach_, std::nullopt);
        lane && is_past_line(*lane) && has_red_light(network, *lane, now) &&
        !may_have_green_light(city_, car.pose, network.lane(*lane).road, now))
        measures_.events.push_back(DriverEvent::red_light);
    constexpr float near_line = 10;  // metres
    if (place && network.lane(place->lane).carries_traffic() &&
        to_metres(place->offset) > network.stop_line(place->lane) - near_line &&
        !is_past_line(place->lane))
        approach_ = place->lane;
}

void Examiner::watch_hazards(const Frame& frame, std::span<const Hazard> hazards) {
    measures_.hazards_seen.clear();
    for (const Hazard& hazard : hazards) {
        if (hazards_seen_.contains({hazard.car.id, hazard.occasion}) ||
            !is_in_sight(city_, frame.views, hazard.car.pose, hazard.car.look))
            continue;
        hazards_seen_.emplace(hazard.car.id, hazard.occasion);
        measures_.hazards_seen.emplace_back(hazard.name);
        measures_.events.push_back(DriverEvent::hazard_seen);
    }
}

}  // namespace malecon
