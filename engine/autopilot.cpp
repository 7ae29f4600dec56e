#include <malecon/engine/autopilot.hpp>
#include <malecon/traffic/footprint.hpp>

namespace malecon {
namespace {

constexpr float horizon = 60;    // metres
constexpr float slowing = 2.5f;  // metres a second squared

float speed_to_reach(float final_speed, float metres) {
    return std::sqrt(final_speed * final_speed + 2 * slowing * std::max(metres, 0.0f));
}

}  // namespace

Controls Autopilot::drive(const PlayerCar& car, std::span<const Car> traffic, Tick now) {
    if (!find_place(car.pose())) return {.handbrake = true};

    // Pure pursuit: the arc from the rear axle through a point a little ahead on the lane.
    const glm::vec2 forward = car.pose().forward();
    const glm::vec2 aim =
        glm::vec2(city_.network.pose_at(ahead(2 + 0.4f * std::abs(car.speed()))).position -
                  car.pose().position) +
        forward * PlayerCar::wheelbase / 2.0f;
    const float angle =
        std::atan(2 * PlayerCar::wheelbase * cross(forward, aim) / glm::dot(aim, aim));
    const float steering = std::clamp(angle / car.lock(), -1.0f, 1.0f);

    constexpr float creeping = 0.8f;  // metres a second; below it, the brake pedal would reverse
    const float allowed = speed_allowed(car, traffic, now);
    if (allowed < creeping && car.speed() < creeping)
        return {.steering = steering, .handbrake = true};
    const float lack = allowed - car.speed();
    return {std::clamp(0.15f + 0.4f * lack, 0.0f, 0.6f),
            car.speed() > creeping ? std::clamp(-0.5f * lack, 0.0f, 1.0f) : 0, steering};
}

bool Autopilot::find_place(const Pose& pose) {
    constexpr float astray = 4;  // metres
    const RoadNetwork& network = city_.network;
    if (lanes_.empty() ||
        glm::distance(network.pose_at(ahead(0)).position, pose.position) > astray) {
        const std::optional<LanePlace> place =
            nearest_lane(city_, pose, LaneKind::with_traffic, horizon);
        if (!place) return false;
        lanes_ = {place->lane};
        offset_ = to_metres(place->offset);
    }
    const Pose on_lane = network.pose_at(ahead(0));
    offset_ +=
        std::max(glm::dot(glm::vec2(pose.position - on_lane.position), on_lane.forward()), 0.0f);

    float planned = -offset_;
    for (const LaneId lane : lanes_) planned += network.lane(lane).metres();
    while (planned < horizon) {
        lanes_.push_back(network.choose_exit(network.lane(lanes_.back()), random_.bits()));
        planned += network.lane(lanes_.back()).metres();
    }
    while (offset_ > network.lane(lanes_.front()).metres()) {
        offset_ -= network.lane(lanes_.front()).metres();
        lanes_.pop_front();
        has_stopped_ = false;
    }
    return true;
}

LanePlace Autopilot::ahead(float metres) const {
    metres += offset_;
    auto lane = lanes_.begin();
    for (; lane + 1 != lanes_.end() && metres > city_.network.lane(*lane).metres(); ++lane)
        metres -= city_.network.lane(*lane).metres();
    return city_.network.place_at(*lane, metres);
}

float Autopilot::speed_allowed(const PlayerCar& car, std::span<const Car> traffic, Tick now) {
    const RoadNetwork& network = city_.network;
    float allowed = network.lane(lanes_.front()).speed_limit;
    for (int step = 1; step < static_cast<int>(horizon / 1.5f); ++step) {
        const float metres = 1.5f * static_cast<float>(step);
        const LanePlace place = ahead(metres);
        allowed = std::min(
            allowed,
            speed_to_reach(network.point(network.point_before(place) + 1).safe_speed, metres - 3));
        const Pose pose = network.pose_at(place);
        const Footprint own = Footprint::of(pose, PlayerCar::look, 0.15f);
        for (const Car& other : traffic) {
            const glm::vec3 offset = other.pose.position - pose.position;
            if (glm::length(offset) > 2 * largest_radius || std::abs(offset.z) > traffic_height ||
                glm::dot(glm::vec2(other.pose.position - car.pose().position),
                         car.pose().forward()) < 0 ||
                !own.way_off(Footprint::of(other.pose, other.look)))
                continue;
            const float along =
                std::max(glm::dot(other.pose.forward(), own.forward) * other.speed, 0.0f);
            allowed =
                std::min(allowed, speed_to_reach(0.8f * along, metres - 3.5f - 0.7f * car.speed()));
        }
    }

    float start = -offset_ - PlayerCar::look.vehicle().length / 2;
    for (std::size_t i = 0; i + 1 < lanes_.size(); start += network.lane(lanes_[i++]).metres()) {
        const Lane& turn = network.lane(lanes_[i + 1]);
        const float to_line = start + network.stop_line(lanes_[i]);
        if (i == 0 && to_line < 2 && car.speed() < 0.1f) has_stopped_ = true;
        const bool can_stop = to_line > car.speed() * car.speed() / (4 * slowing) - 0.5f;
        if (can_stop && (turn.signal.light_at(now) != Light::green ||
                         (turn.must_stop && !(i == 0 && has_stopped_))))
            allowed = std::min(allowed, speed_to_reach(0, to_line - 1 - 0.4f * car.speed()));
    }
    return allowed;
}

}  // namespace malecon
