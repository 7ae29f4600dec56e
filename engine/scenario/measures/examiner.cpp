#include "examiner.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "scenario/trigger.hpp"
#include "sight/sight_lines.hpp"
#include "sim/lights.hpp"

namespace malecon {
namespace {

constexpr Tick second = to_ticks(1);

bool has_red_light(const RoadNetwork& network, LaneId lane, const Frame& frame) {
    return std::ranges::all_of(
        network.lanes().subspan(index_of(network.lane(lane).first_exit),
                                network.lane(lane).exit_count),
        [&](const Lane& turn) { return light_in(frame, network, turn) == Light::red; });
}

/// Where two roads part, their lanes overlap, and a car may be on either.
bool may_have_green_light(const City& city, const Pose& pose, RoadId unless_on,
                          const Frame& frame) {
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
                          !has_red_light(city.network, id, frame));
    });
    return found;
}

}  // namespace

bool is_colliding(const DriverState& driver, const Frame& frame) {
    constexpr float lightest_blow = 0.3f;  // metres a second
    return driver.impact > lightest_blow || frame.people_hit > 0 ||
           std::ranges::any_of(driver.struck, &Look::is_prop, &Car::look);
}

const Measures& Examiner::watch(const DriverState& driver, const Frame& frame,
                                std::span<const Hazard> hazards, Weather weather) {
    const Car& car = driver.car;
    measures_.events.clear();
    std::vector<Car> traffic = frame.cars;
    traffic.insert(traffic.end(), frame.near_player.begin(), frame.near_player.end());
    measures_.following = find_following(city_, car, traffic);
    measures_.cars_in_sight = count_in_sight(city_, frame.views, frame.cars);

    traffic.insert(traffic.end(), frame.people.begin(), frame.people.end());
    for (const Hazard& hazard : hazards)
        if (hazard.car) traffic.push_back(*hazard.car);
    measures_.encroachment = encroachments_.watch(frame.tick, car, traffic);

    note_if(DriverEvent::collision, is_colliding(driver, frame), 1, second);
    watch_the_motion(car);
    watch_the_lane(car, frame);
    watch_hazards({driver, frame.cars, weather}, frame.tick, hazards);
    note_if(DriverEvent::braking_begun, driver.controls.brake > lightest_brake && driver.gear > 0,
            1, second / 10);
    if (driver.presses_button) measures_.events.push_back(DriverEvent::button);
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

void Examiner::watch_the_motion(const Car& car) {
    const Car before = std::exchange(before_, car).value_or(car);
    const float turn =
        std::remainder(car.pose.heading - before.pose.heading, 2 * std::numbers::pi_v<float>);
    measures_.acceleration = glm::vec2(car.speed - before.speed, car.speed * turn) / tick_seconds;
}

void Examiner::watch_the_lane(const Car& car, const Frame& frame) {
    constexpr float tolerance = 1.1f;    // of the speed limit
    constexpr float well_within = 1.2f;  // metres from a lane's middle
    const RoadNetwork& network = city_.network;
    const std::optional<LanePlace> place =
        lane_under(city_, car.pose, LaneKind::any_road_lane, on_a_lane);
    const Lane* street = place ? &network.lane(place->lane) : street_under(city_, car.pose);
    measures_.street = street != nullptr ? network.road(street->road).name : "";
    measures_.speed_limit = street != nullptr ? std::optional(street->speed_limit) : std::nullopt;
    measures_.time_to_line = place ? time_to_line(network, *place, car) : std::nullopt;
    measures_.lane_offset =
        place ? std::optional(left_of_lane(network, *place, car.pose)) : std::nullopt;
    note_if(DriverEvent::speeding, street != nullptr && car.speed > tolerance * street->speed_limit,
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
        lane && is_past_line(*lane) && has_red_light(network, *lane, frame) &&
        !may_have_green_light(city_, car.pose, network.lane(*lane).road, frame))
        measures_.events.push_back(DriverEvent::red_light);
    constexpr float near_line = 10;  // metres
    if (place && network.lane(place->lane).carries_traffic() &&
        to_metres(place->offset) > network.stop_line(place->lane) - near_line &&
        !is_past_line(place->lane))
        approach_ = place->lane;
}

void Examiner::watch_hazards(const Viewer& viewer, Tick now, std::span<const Hazard> hazards) {
    constexpr Tick followed_for = to_ticks(12);
    const Car& own = viewer.driver.car;
    measures_.hazards_seen.clear();
    measures_.hazards.clear();
    for (const auto& [name, car, occasion, meeting] : hazards) {
        const auto number = static_cast<std::uint32_t>(hazards_.size());
        Watched& watched = hazards_
                               .try_emplace({car ? std::optional(car->id) : std::nullopt, occasion},
                                            Watched{number})
                               .first->second;
        const View& view = viewer.driver.views.front();
        if (now - watched.seen.value_or(now) > followed_for ||
            (car && glm::distance(car->pose.position, view.eye) > view.range))
            continue;

        HazardSight sight{.name = {}, .place = own.pose.position, .share = 1};
        if (car) {
            sight = eyesight_.look_at(*car, viewer);
            sight.encroachment = encroachments_.least_with(*car);
            const bool is_ahead =
                glm::dot(glm::vec2(sight.place - own.pose.position), own.pose.forward()) > 0;
            watched.has_been_ahead = watched.has_been_ahead || is_ahead;
            sight.is_passed = watched.has_been_ahead && !is_ahead;
        }
        if (car || meeting) sight.arrival = time_to_reach(own, meeting.value_or(sight.place));
        if (!watched.seen && sight.share > 0) {
            watched.seen = now;
            measures_.hazards_seen.emplace_back(name);
            measures_.events.push_back(DriverEvent::hazard_seen);
        }
        sight.name = name;
        sight.number = watched.number;
        sight.has_been_seen = watched.seen.has_value();
        measures_.hazards.push_back(std::move(sight));
    }
}

}  // namespace malecon
