#include "course.hpp"

#include <malecon/traffic/footprint.hpp>

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace malecon {
namespace {

constexpr float horizon = 60;    // metres
constexpr float slowing = 2.5f;  // metres a second squared

float speed_to_reach(float final_speed, float metres) {
    return std::sqrt(final_speed * final_speed + 2 * slowing * std::max(metres, 0.0f));
}

/// The lane that is `steps` farther from the kerb, if traffic uses one.
std::optional<LaneId> beside(const RoadNetwork& network, LaneId id, int steps) {
    const Lane& lane = network.lane(id);
    if (lane.is_turn || lane.from_kerb + steps < 0 || lane.from_kerb + steps >= lane.abreast)
        return std::nullopt;
    const auto other = static_cast<LaneId>(index_of(id) + steps);
    return network.lane(other).carries_traffic() ? std::optional(other) : std::nullopt;
}

}  // namespace

std::vector<LaneId> way_to(const RoadNetwork& network, LaneId from, RoadId goal) {
    constexpr float sidestep_cost = 20;              // metres
    using Step = std::tuple<float, LaneId, LaneId>;  // how far, to where, from where
    std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
    std::unordered_map<LaneId, LaneId> came_from;
    for (open.emplace(0, from, from); !open.empty();) {
        const auto [metres, id, before] = open.top();
        open.pop();
        if (!came_from.emplace(id, before).second) continue;
        const Lane& lane = network.lane(id);
        if (!lane.is_turn && lane.road == goal) {
            std::vector<LaneId> way{id};
            for (LaneId at = id; at != from; at = came_from[at])
                if (network.lane(came_from[at]).is_turn != network.lane(at).is_turn)
                    way.push_back(came_from[at]);
            std::ranges::reverse(way);
            return way;
        }
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
            open.emplace(metres + lane.metres(), lane.exit(choice), id);
        for (const int steps : {-1, 1})
            if (const std::optional<LaneId> other = beside(network, id, steps))
                open.emplace(metres + sidestep_cost, *other, id);
    }
    return {};
}

void Course::go_through(std::span<const RoadId> roads) {
    roads_.assign(roads.begin(), roads.end());
    if (!lanes_.empty()) plan_from(ahead(0));
}

bool Course::follow(const Pose& pose) {
    const RoadNetwork& network = city_->network;
    const auto has_strayed = [&] {
        const Pose on_lane = network.pose_at(ahead(0));
        const Lane& lane = network.lane(lanes_.front());
        return glm::distance(on_lane.position, pose.position) >
                   1 + std::max(network.road(lane.road).width(), 5.0f) ||
               glm::dot(on_lane.forward(), pose.forward()) < -0.5f;
    };
    if (lanes_.empty() || has_strayed()) {
        const std::optional<LanePlace> place =
            nearest_lane(*city_, pose, LaneKind::with_traffic, horizon);
        if (!place) return false;
        if (lanes_.empty() || place->lane != lanes_.front()) plan_from(*place);
        offset_ = to_metres(place->offset);
    }
    const Pose on_lane = network.pose_at(ahead(0));
    offset_ +=
        std::max(glm::dot(glm::vec2(pose.position - on_lane.position), on_lane.forward()), 0.0f);

    float planned = -offset_;
    for (auto lane = lanes_.begin(); lane != lanes_.end() && planned < horizon; ++lane)
        planned += network.lane(*lane).metres();
    while (planned < horizon) {
        lanes_.push_back(network.choose_main_exit(network.lane(lanes_.back()), random_.bits()));
        planned += network.lane(lanes_.back()).metres();
    }
    while (offset_ > network.lane(lanes_.front()).metres()) {
        offset_ -= network.lane(lanes_.front()).metres();
        lanes_.pop_front();
        has_stopped_ = false;
    }
    while (!roads_.empty() && roads_.front() == network.lane(lanes_.front()).road &&
           !network.lane(lanes_.front()).is_turn)
        roads_.pop_front();
    return true;
}

void Course::change_lane(Side side) {
    if (lanes_.empty()) return;
    const RoadNetwork& network = city_->network;
    const int steps = (side == Side::left) == (network.plan().side == DrivingSide::right) ? 1 : -1;
    // Within a junction, it moves over on the far side.
    const std::size_t at = network.lane(lanes_.front()).is_turn ? 1 : 0;
    if (at == lanes_.size()) return;
    const std::optional<LaneId> other = beside(network, lanes_[at], steps);
    if (!other) return;
    const LaneId first = lanes_.front();
    const float offset = offset_;
    plan_from({*other, 0});
    if (at == 1) lanes_.push_front(first);
    offset_ = offset;
}

void Course::plan_from(LanePlace place) {
    if (lanes_.empty() || lanes_.front() != place.lane) has_stopped_ = false;
    lanes_ = {place.lane};
    offset_ = to_metres(place.offset);
    for (const RoadId road : roads_) {
        const std::vector<LaneId> way = way_to(city_->network, lanes_.back(), road);
        if (way.empty()) continue;
        lanes_.pop_back();
        lanes_.insert(lanes_.end(), way.begin(), way.end());
    }
}

LanePlace Course::ahead(float metres) const {
    metres += offset_;
    auto lane = lanes_.begin();
    for (; lane + 1 != lanes_.end() && metres > city_->network.lane(*lane).metres(); ++lane)
        metres -= city_->network.lane(*lane).metres();
    return city_->network.place_at(*lane, metres);
}

std::optional<Course::Turn> Course::next_turn() const {
    float metres = -offset_;
    auto road = roads_.begin();
    for (auto id = lanes_.begin(); id != lanes_.end() && road != roads_.end(); ++id) {
        const Lane& lane = city_->network.lane(*id);
        if (lane.side != Side::neither) return Turn{lane.side, std::max(metres, 0.0f), lane.road};
        while (road != roads_.end() && *road == lane.road) ++road;
        metres += lane.metres();
    }
    return std::nullopt;
}

float Course::speed_for_the_way(const Car& car, float wish, std::span<const Car> traffic) const {
    constexpr float stride = 1.5f;  // metres
    const RoadNetwork& network = city_->network;
    for (int step = 1; step < static_cast<int>(horizon / stride); ++step) {
        const float metres = stride * static_cast<float>(step);
        const LanePlace place = ahead(metres);
        wish = std::min(
            wish,
            speed_to_reach(network.point(network.point_before(place) + 1).safe_speed, metres - 3));
        const Pose pose = network.pose_at(place);
        const Footprint own = Footprint::of(pose, car.look, 0.15f);
        for (const Car& other : traffic) {
            const glm::vec3 offset = other.pose.position - pose.position;
            const Footprint body = Footprint::of(other.pose, other.look);
            if (glm::length(offset) > 2 * largest_radius || std::abs(offset.z) > traffic_height ||
                glm::dot(body.middle - glm::vec2(car.pose.position), car.pose.forward()) < 0 ||
                !own.way_off(body))
                continue;
            const float overlap = own.extent_along(own.forward) + body.extent_along(own.forward) -
                                  glm::dot(glm::vec2(offset), own.forward);
            const float gap = metres - std::min(overlap, stride);
            const float along =
                std::max(glm::dot(other.pose.forward(), own.forward) * other.speed, 0.0f);
            wish = std::min(wish, speed_to_reach(0.8f * along, gap - 2.75f - 0.7f * car.speed));
        }
    }
    return wish;
}

float Course::speed_for_signals(const Car& car, float wish, Tick now) {
    const RoadNetwork& network = city_->network;
    float start = -offset_ - car.look.vehicle().length / 2;
    for (std::size_t i = 0; i + 1 < lanes_.size() && start < horizon; ++i) {
        const Lane& turn = network.lane(lanes_[i + 1]);
        const float to_line = start + network.stop_line(lanes_[i]);
        start += network.lane(lanes_[i]).metres();
        if (i == 0 && to_line < 2 && car.speed < 0.1f) has_stopped_ = true;
        const bool can_stop = to_line > car.speed * car.speed / (4 * slowing) - 0.5f;
        if (can_stop && (turn.signal.light_at(now) != Light::green ||
                         (turn.must_stop && !(i == 0 && has_stopped_))))
            wish = std::min(wish, speed_to_reach(0, to_line - 1 - 0.4f * car.speed));
    }
    return wish;
}

}  // namespace malecon
