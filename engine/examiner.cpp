#include <malecon/engine/examiner.hpp>

#include <malecon/engine/audit.hpp>
#include <malecon/traffic/footprint.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

namespace malecon {
namespace {

constexpr float on_a_lane = 2.5f;  // metres from its middle
constexpr float same_way = 0.7f;   // a cosine
constexpr Tick second = to_ticks(1);

/// The lane that a car at `pose` is driving along, if any.
std::optional<LanePlace> lane_under(const City& city, const Pose& pose, LaneKind kind,
                                    float within) {
    const std::optional<LanePlace> place = nearest_lane(city, pose, kind, within);
    if (!place) return std::nullopt;
    const Pose on_lane = city.network.pose_at(*place);
    return glm::dot(on_lane.forward(), pose.forward()) > same_way &&
                   std::abs(on_lane.position.z - pose.position.z) < traffic_height
               ? place
               : std::nullopt;
}

float left_of_lane(const RoadNetwork& network, LanePlace place, const Pose& pose) {
    const Pose on_lane = network.pose_at(place);
    return cross(on_lane.forward(), glm::vec2(pose.position - on_lane.position));
}

LaneId straightest_exit(const RoadNetwork& network, const Lane& lane) {
    for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
        if (network.lane(lane.exit(choice)).side == Side::neither) return lane.exit(choice);
    return network.likeliest_exit(lane);
}

Polyline way_ahead(const City& city, const Pose& pose) {
    constexpr float length = 150;  // metres
    const RoadNetwork& network = city.network;
    Polyline way{pose.position};
    std::optional<LanePlace> place = lane_under(city, pose, LaneKind::with_traffic, on_a_lane);
    if (!place) return {pose.position, pose.position + glm::vec3(pose.forward() * length, 0)};
    const float aside = left_of_lane(network, *place, pose);
    for (float metres = -to_metres(place->offset); metres < length;
         place = {straightest_exit(network, network.lane(place->lane)), 0}) {
        for (const LanePoint& point : network.points(place->lane))
            if (point.distance > place->offset)
                way.push_back(point.pose.position +
                              glm::vec3(left_of(point.pose.forward()) * aside, 0));
        metres += network.lane(place->lane).metres();
    }
    return way;
}

void keep_least(std::optional<float>& least, std::optional<float> value) {
    if (value) least = std::min(least.value_or(*value), *value);
}

/// Metres along a strip, from `start`, to the first of `body` that lies within it.
std::optional<float> first_within(const Footprint& body, glm::vec2 start, glm::vec2 forward,
                                  float half_width) {
    const auto corner = [&](int i) {
        const glm::vec2 offset = body.middle - start +
                                 body.forward * body.half_size.x * (i % 4 < 2 ? 1.0f : -1.0f) +
                                 body.left() * body.half_size.y * ((i + 1) % 4 < 2 ? 1.0f : -1.0f);
        return glm::vec2(glm::dot(offset, forward), cross(forward, offset));
    };
    std::optional<float> first;
    for (int i = 0; i < 4; ++i) {
        const glm::vec2 from = corner(i);
        const glm::vec2 to = corner(i + 1);
        if (std::abs(from.y) <= half_width) keep_least(first, from.x);
        for (const float edge : {-half_width, half_width})
            if ((from.y < edge) != (to.y < edge))
                keep_least(first, std::lerp(from.x, to.x, (edge - from.y) / (to.y - from.y)));
    }
    return first;
}

}  // namespace

std::optional<Following> find_following(const City& city, const Car& car,
                                        std::span<const Car> traffic) {
    constexpr float seam = 0.5f;  // metres by which the pieces of a bend part on its outside
    const Polyline way = way_ahead(city, car.pose);
    const VehicleModel& own = car.look.vehicle();
    std::optional<Following> nearest;
    float start = 0;
    for (std::size_t i = 1; i < way.size(); ++i) {
        const glm::vec2 step = way[i] - way[i - 1];
        const float length = glm::length(step);
        if (length == 0) continue;
        const glm::vec2 forward = step / length;
        for (const Car& other : traffic) {
            const Footprint body = Footprint::of(other.pose, other.look);
            const glm::vec2 offset = body.middle - glm::vec2(way[i - 1]);
            const float along = glm::dot(offset, forward);

            if (along < (i == 1 ? 0 : -seam) || along > length + seam ||
                std::abs(other.pose.position.z - glm::mix(way[i - 1].z, way[i].z, along / length)) >
                    traffic_height)
                continue;
            const std::optional<float> first =
                first_within(body, way[i - 1], forward, own.width / 2);
            if (!first) continue;
            const float gap = std::max(start + *first - own.length / 2, 0.0f);
            if (!nearest || gap < nearest->gap)
                nearest = {gap, car.speed - other.speed * glm::dot(body.forward, forward)};
        }
        start += length;
    }
    return nearest;
}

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
    for (const auto& [name, car] : hazards) {
        if (std::ranges::count(summary_.hazards, car.id, &Sighting::car) > 0 ||
            !is_in_sight(city_, frame.views, car.pose, car.look))
            continue;
        summary_.hazards.push_back({std::string(name), car.id, frame.tick, std::nullopt});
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
