#include "spectator.hpp"

#include <algorithm>
#include <utility>

#include "sight/sight_lines.hpp"
#include "sim/simulation.hpp"

namespace malecon {

Spectator::Spectator(const City& city) : city_(city) {
    for (const StaticObject& object : city.objects) boxes_.push_back(object.bounds);
    culler_ = octree_culler(boxes_);
}

const Frame& Spectator::watch(const Frame& frame, std::span<const Car> around,
                              std::span<const Car> people_around, std::span<const View> views) {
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
        if (is_first_look)
            for (const Ghost& ghost : std::exchange(ghosts_, {}))
                streets_->guests().drop_course(ghost.guest);
        for (const Car& car : follow(shown_, {around, frame.cars}, is_first_look)) add_ghost(car);
        move_ghosts(drawn_before);
        for (Car& person : follow(people_, {people_around, frame.people}, is_first_look)) {
            person.speed *= 0.9f;  // they come to a stand, and stay until they are out of sight
            people_.emplace(person.id, person);
        }
    }

    frame_.cars.clear();
    frame_.people.clear();
    frame_.props.clear();
    const auto draw = [&](const Car& car) {
        const glm::vec3 place = car.pose.position;
        const Box body{Rect::around(place, car.look.radius()), place.z - 1,
                       place.z + traffic_height};
        if (std::ranges::any_of(views,
                                [&](const View& view) { return Frustum(view).may_see(body); }))
            list_for(car.look, frame_).push_back(car);
    };
    for (const auto& [id, car] : shown_) draw(car);
    for (const Ghost& ghost : ghosts_) draw(ghost.car);
    for (const auto& [id, person] : people_) draw(person);
    return frame_;
}

std::vector<Car> Spectator::follow(Shown& shown, std::array<std::span<const Car>, 2> recorded,
                                   bool is_first_look) const {
    constexpr float longest_step = 2;  // metres in a tick; farther is a jump
    Shown before = std::exchange(shown, {});
    if (is_first_look) before.clear();
    for (const std::span<const Car> some : recorded)
        for (const Car& car : some) {
            const auto last = before.find(car.id);
            if (last == before.end()
                    ? is_first_look || !sees(car)
                    : last->second.look == car.look &&
                          glm::distance(last->second.pose.position, car.pose.position) <=
                              (car.look.is_person() ? 0.3f : longest_step))
                shown.emplace(car.id, car);
        }
    std::vector<Car> lost;
    for (const auto& [id, car] : before)
        if (!shown.contains(id) && sees(car)) lost.push_back(car);
    return lost;
}

bool Spectator::sees(const Car& car) const {
    return is_in_sight(city_, frame_.views, car.pose, car.look);
}

void Spectator::add_ghost(const Car& car) {
    constexpr float farthest = 6;  // metres from a lane
    if (!streets_) streets_ = std::make_unique<EmptyStreets>(city_.network, 0, frame_.tick);
    Ghost& ghost =
        ghosts_.emplace_back(Ghost{car, static_cast<CarId>(2 * first_guest_id + ghosts_made_++)});
    const bool is_wreck = car.lamps.left && car.lamps.right;
    const std::optional<LanePlace> place =
        nearest_lane(city_, car.pose, LaneKind::with_traffic, farthest);
    if (place && !is_wreck && car.look.is_vehicle() &&
        streets_->guests().enter(ghost.guest, car.look, *place, car.speed, {}))
        ghost.last = streets_->guests().car(ghost.guest)->pose;
}

void Spectator::move_ghosts(std::span<const Car> traffic) {
    constexpr float heeded = 60;  // metres
    if (ghosts_.empty()) return;
    Guests& guests = streets_->guests();
    for (const Car& car : traffic)
        if (shown_.contains(car.id) && std::ranges::any_of(ghosts_, [&](const Ghost& ghost) {
                return glm::distance(ghost.car.pose.position, car.pose.position) < heeded;
            }))
            guests.move_body(car);
    streets_->advance_to(frame_.tick);
    for (const Car& car : traffic) guests.drop_body(car.id);

    for (auto& [car, guest, last] : ghosts_) {
        if (!last) continue;
        const Car moved = *guests.car(guest);
        car.pose = {car.pose.position + moved.pose.position - last->position,
                    car.pose.heading + moved.pose.heading - last->heading};
        car.speed = moved.speed;
        car.rolled += car.speed * tick_seconds;
        last = moved.pose;
    }
    std::erase_if(ghosts_, [&](const Ghost& ghost) {
        if (sees(ghost.car)) return false;
        guests.drop_course(ghost.guest);
        return true;
    });
}

}  // namespace malecon
