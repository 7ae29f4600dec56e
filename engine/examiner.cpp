#include <malecon/engine/examiner.hpp>

#include <malecon/engine/audit.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

namespace malecon {
namespace {

constexpr Tick second = to_ticks(1);

void keep_least(std::optional<float>& least, std::optional<float> value) {
    if (value) least = std::min(least.value_or(*value), *value);
}

}  // namespace

const Examiner::Reading& Examiner::watch(const Moment& moment, const Frame& frame,
                                         std::span<const Hazard> hazards) {
    constexpr float lightest_blow = 0.3f;   // metres a second
    constexpr float lightest_brake = 0.1f;  // of the pedal's travel
    const Car& car = moment.car;
    reading_.events.clear();
    std::vector<Car> traffic = frame.cars;
    traffic.insert(traffic.end(), frame.near_player.begin(), frame.near_player.end());
    reading_.following = find_following(city_, car, traffic);
    reading_.cars_in_sight = std::ranges::count_if(frame.cars, [&](const Car& other) {
        return is_in_sight(city_, frame.views, other.pose, other.look);
    });

    note_if(Event::collision, moment.impact > lightest_blow, 1, second);
    watch_the_lane(car, frame.tick);
    watch_hazards(frame, hazards);
    note_if(Event::braking_begun, moment.controls.brake > lightest_brake && moment.gear > 0, 1,
            second / 10);
    if (std::ranges::count(reading_.events, Event::braking_begun) > 0)
        for (Sighting& hazard : summary_.hazards)
            if (constexpr Tick longest_reaction = 10 * second;
                !hazard.braked && frame.tick - hazard.seen <= longest_reaction)
                hazard.braked = frame.tick;
    sum_up(car);
    return reading_;
}

void Examiner::note_if(Event event, bool holds, Tick patience, Tick rest) {
    Spell& spell = spells_[index_of(event)];
    spell.held = holds ? spell.held + 1 : 0;
    spell.rested = holds ? 0 : spell.rested + 1;
    if (spell.rested >= rest) spell.is_noted = false;
    if (spell.held >= patience && !std::exchange(spell.is_noted, true))
        reading_.events.push_back(event);
}

void Examiner::watch_the_lane(const Car& car, Tick now) {
    constexpr float tolerance = 1.1f;    // of the speed limit
    constexpr float well_within = 1.2f;  // metres from a lane's middle
    const RoadNetwork& network = city_.network;
    const std::optional<LanePlace> place =
        lane_under(city_, car.pose, LaneKind::any_road_lane, on_a_lane);
    if (place) reading_.road = network.lane(place->lane).road;
    reading_.lane_offset =
        place ? std::optional(left_of_lane(network, *place, car.pose)) : std::nullopt;
    note_if(Event::speeding,
            reading_.road && car.speed > tolerance * network.road(*reading_.road).speed_limit,
            second, 2 * second);
    const Pose reversed{car.pose.position, car.pose.heading + std::numbers::pi_v<float>};
    note_if(Event::wrong_way,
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
        lane && is_past_line(*lane)) {
        const std::span<const Lane> turns = network.lanes().subspan(
            index_of(network.lane(*lane).first_exit), network.lane(*lane).exit_count);
        if (std::ranges::all_of(
                turns, [&](const Lane& turn) { return turn.signal.light_at(now) == Light::red; }))
            reading_.events.push_back(Event::red_light);
    }
    constexpr float near_line = 10;  // metres
    if (place && network.lane(place->lane).carries_traffic() &&
        to_metres(place->offset) > network.stop_line(place->lane) - near_line &&
        !is_past_line(place->lane))
        approach_ = place->lane;
}

void Examiner::watch_hazards(const Frame& frame, std::span<const Hazard> hazards) {
    for (const Hazard& hazard : hazards) {
        const auto is_of_it = [&](const Sighting& known) {
            return known.car == hazard.car.id && known.occasion == hazard.occasion;
        };
        if (std::ranges::any_of(summary_.hazards, is_of_it) ||
            !is_in_sight(city_, frame.views, hazard.car.pose, hazard.car.look))
            continue;
        summary_.hazards.push_back(
            {std::string(hazard.name), hazard.car.id, hazard.occasion, frame.tick, std::nullopt});
        reading_.events.push_back(Event::hazard_seen);
    }
}

void Examiner::sum_up(const Car& car) {
    ++summary_.ticks;
    summary_.metres += std::abs(car.speed) * tick_seconds;
    summary_.top_speed = std::max(summary_.top_speed, car.speed);
    for (const Event event : reading_.events) ++summary_.events[index_of(event)];
    if (reading_.following) {
        keep_least(summary_.least_headway, reading_.following->headway(car.speed));
        keep_least(summary_.least_time_to_collision, reading_.following->time_to_collision());
    }
    if (!reading_.lane_offset) return;
    offset_sums_ +=
        glm::dvec3(1, *reading_.lane_offset, *reading_.lane_offset * *reading_.lane_offset);
    const glm::dvec3 means = offset_sums_ / offset_sums_.x;
    summary_.lane_deviation =
        static_cast<float>(std::sqrt(std::max(means.z - means.y * means.y, 0.0)));
}

}  // namespace malecon
