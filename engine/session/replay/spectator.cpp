#include "spectator.hpp"

#include <algorithm>
#include <utility>

#include "sight/sight_lines.hpp"

namespace malecon {

Spectator::Spectator(const City& city) : city_(city) {
    for (const StaticObject& object : city.objects) boxes_.push_back(object.bounds);
    culler_ = octree_culler(boxes_);
}

const Frame& Spectator::watch(const Frame& frame, std::span<const Car> around,
                              std::span<const View> views) {
    const bool is_same_tick = frame.tick == frame_.tick && !frame_.views.empty();
    const bool is_first_look = frame.tick != frame_.tick + 1 || frame_.views.empty();
    const std::vector<Car> drawn_before = std::move(frame_.cars);
    frame_ = frame;
    frame_.views.assign(views.begin(), views.end());
    Selection selection;
    for (const View& view : views) culler_->cull(view, selection);
    std::ranges::sort(selection.objects);
    frame_.objects.assign(selection.objects.begin(),
                          std::unique(selection.objects.begin(), selection.objects.end()));

    if (!is_same_tick) {
        follow_cars(frame, around, is_first_look);
        move_ghosts(drawn_before);
    }

    frame_.cars.clear();
    const auto draw = [&](const Car& car) {
        const glm::vec3 place = car.pose.position;
        const Box body{Rect::around(place, car.look.radius()), place.z - 1,
                       place.z + traffic_height};
        if (std::ranges::any_of(views,
                                [&](const View& view) { return Frustum(view).may_see(body); }))
            frame_.cars.push_back(car);
    };
    for (const auto& [id, car] : shown_) draw(car);
    for (const Ghost& ghost : ghosts_) draw(ghost.car);
    return frame_;
}

void Spectator::follow_cars(const Frame& frame, std::span<const Car> around, bool is_first_look) {
    before_ = std::exchange(shown_, {});
    if (is_first_look) {
        before_.clear();
        ghosts_.clear();
    }
    for (const std::span<const Car> cars : {around, std::span(frame.cars)})
        for (const Car& car : cars) consider(car, is_first_look);
    for (const auto& [id, car] : before_)
        if (!shown_.contains(id)) ghosts_.push_back({car, {city_, Random(index_of(id))}});
}

bool Spectator::sees(const Car& car) const {
    return is_in_sight(city_, frame_.views, car.pose, car.look);
}

void Spectator::consider(const Car& car, bool is_first_look) {
    constexpr float longest_step = 2;  // metres in a tick; farther is a jump
    const auto last = before_.find(car.id);
    if (last != before_.end() &&
        (last->second.look != car.look ||
         glm::distance(last->second.pose.position, car.pose.position) > longest_step))
        return;
    if (is_first_look || last != before_.end() || !sees(car)) shown_.emplace(car.id, car);
}

void Spectator::move_ghosts(std::span<const Car> traffic) {
    constexpr float cruising = 8;         // metres a second
    constexpr float hardest_braking = 8;  // metres a second squared
    for (auto& [car, course] : ghosts_) {
        if (!course.follow(car.pose)) continue;
        std::vector<Car> others(traffic.begin(), traffic.end());
        std::erase_if(others, [id = car.id](const Car& other) { return other.id == id; });
        const float wish = std::min(car.speed + 2 * tick_seconds, std::max(car.speed, cruising));
        const float safe =
            course.speed_for_signals(car, course.speed_for_the_way(car, wish, others), frame_.tick);
        car.speed = std::max(safe, car.speed - hardest_braking * tick_seconds);
        const Pose to = city_.network.pose_at(course.ahead(car.speed * tick_seconds));
        const Pose from = city_.network.pose_at(course.ahead(0));
        car.pose = {car.pose.position + to.position - from.position,
                    car.pose.heading + to.heading - from.heading};
        car.rolled += car.speed * tick_seconds;
    }
    std::erase_if(ghosts_, [&](const Ghost& ghost) { return !sees(ghost.car); });
}

}  // namespace malecon
