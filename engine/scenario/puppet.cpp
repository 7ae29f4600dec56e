#include "puppet.hpp"

#include <algorithm>
#include <utility>

#include "sight/baking.hpp"

namespace malecon {
namespace {

constexpr float neighbourhood = 100;  // metres within which it heeds the traffic
constexpr float acceleration = 2.2f;  // metres a second squared, as are the next two
constexpr float easing_off = 2;
constexpr float hardest_braking = 8;

}  // namespace

bool fires(const Trigger& trigger, const Car& player, glm::vec2 subject, Tick now, Tick last) {
    const glm::vec2 way = trigger.place.value_or(subject) - glm::vec2(player.pose.position);
    const float distance = glm::length(way);
    const float closing = glm::dot(way, player.pose.forward()) * player.speed;  // × distance
    return now >= to_ticks(trigger.time.value_or(0)) &&
           now - last >= to_ticks(trigger.after.value_or(0)) &&
           distance <= trigger.distance.value_or(distance) &&
           (!trigger.arrival || distance * distance <= closing * *trigger.arrival);
}

Director::Puppet::Puppet(const City& city, const ScriptedVehicle& script, CarId id,
                         std::uint64_t seed)
    : city_(&city),
      script_(&script),
      car_{id, city.network.pose_at(script.place), script.speed, script.look},
      course_(city, Random(seed, index_of(id))),
      is_on_the_road_(!script.entrance),
      wish_(script.speed) {}

void Director::Puppet::act(const DriverState& driver, const Fleet& fleet,
                           std::span<const Car> others) {
    const Tick now = fleet.now() + 1;
    const glm::vec2 place = car_.pose.position;
    is_due_ = is_due_ || is_on_the_road_ || fires(*script_->entrance, driver.car, place, now, 0);
    if (!is_due_) return;

    std::vector<Spot> spots;
    fleet.find_awake({place - neighbourhood, place + neighbourhood}, spots);
    std::vector<Car> traffic;
    for (const Spot& spot : spots) traffic.push_back(fleet.car(spot.id));
    std::ranges::copy_if(others, std::back_inserter(traffic),
                         [&](const Car& other) { return other.id != car_.id; });
    // It follows the player, but does not stop for one whose way it crosses.
    if (glm::dot(driver.car.pose.forward(), car_.pose.forward()) > 0.7f)
        traffic.push_back(driver.car);

    if (!is_on_the_road_) {
        try_to_enter(driver, traffic);
        last_action_ = now;
    }
    if (!is_on_the_road_ || !course_.follow(car_.pose)) return;
    for (; next_action_ < script_->actions.size() &&
           fires(script_->actions[next_action_].when, driver.car, place, now, last_action_);
         last_action_ = now)
        perform(script_->actions[next_action_++]);
    drive(traffic, now);
}

/// At its place, or as little farther back along that lane as it takes.
void Director::Puppet::try_to_enter(const DriverState& driver, std::span<const Car> traffic) {
    constexpr Distance stride = to_distance(2);
    constexpr float room = 2 * largest_radius;
    for (Distance back = 0;
         back <= script_->place.offset && back < to_distance(neighbourhood - room);
         back += stride) {
        const Pose pose =
            city_->network.pose_at({script_->place.lane, script_->place.offset - back});
        const auto is_in_the_way = [&](const Car& other) {
            return glm::distance(other.pose.position, pose.position) < room;
        };
        if (is_in_the_way(driver.car) || std::ranges::any_of(traffic, is_in_the_way) ||
            !is_hidden(pose, driver.views))
            continue;
        car_.pose = pose;
        is_on_the_road_ = true;
        return;
    }
}

/// It asks the PVS itself, so that the answer is the same under every algorithm.
bool Director::Puppet::is_hidden(const Pose& pose, std::span<const View> views) {
    const Rect body = Rect::around(pose.position, car_.look.radius());
    const PatchRect patches = PatchRect::fine(city_->grid, body);
    float longest = View().range;
    for (const View& view : views) longest = std::max(longest, view.range);
    return std::ranges::all_of(views, [&](const View& view) {
        if (!GroundFrustum(view).may_see(body)) return true;
        const std::optional<Cell> cell = city_->pvs_scene.cell_of(view.eye);
        if (!cell || is_in_building(*city_, view.eye)) return false;
        if (std::exchange(eye_cell_, cell) != cell)
            seen_from_there_ = pvs_cell(*city_, *cell, PvsMethod::fused, longest).ground;
        const CellRange cells = patches.cells();
        return std::ranges::none_of(seen_from_there_, [&](const PvsCell::Ground& ground) {
            return glm::clamp(ground.cell, cells.first, cells.last) == ground.cell &&
                   (ground.patches & patches.mask_in(ground.cell)) != 0;
        });
    });
}

void Director::Puppet::perform(const ScriptedVehicle::Action& action) {
    if (action.path) course_.go_through(*action.path);
    if (action.change_lane != Side::neither) course_.change_lane(action.change_lane);
    if (action.speed || action.braking) {
        wish_ = action.speed.value_or(0);
        braking_ = action.braking;
    }
    ignores_lights_ = action.ignores_lights.value_or(ignores_lights_);
    if (action.is_hazard) ++times_a_hazard_;
    course_.follow(car_.pose);
}

void Director::Puppet::drive(std::span<const Car> traffic, Tick now) {
    const float before = car_.speed;
    const float allowed = std::clamp(wish_, before - braking_.value_or(easing_off) * tick_seconds,
                                     before + acceleration * tick_seconds);
    float safe = course_.speed_for_the_way(car_, allowed, traffic);
    if (!ignores_lights_) safe = course_.speed_for_signals(car_, safe, now);
    car_.speed = std::min(allowed, std::max(safe, before - hardest_braking * tick_seconds));

    // Pure pursuit, of a point that lies farther ahead the more it has to move over.
    constexpr float tightest = 0.3f;  // radians a metre
    const RoadNetwork& network = city_->network;
    const LanePlace place = course_.ahead(0);
    const Pose on_lane = network.pose_at(place);
    const float aside = cross(on_lane.forward(), glm::vec2(on_lane.position - car_.pose.position));
    const float lookahead =
        std::max(2.5f, 0.4f * car_.speed) + (2 + 0.25f * car_.speed) * std::abs(aside);
    const glm::vec2 aim = network.pose_at(course_.ahead(lookahead)).position - car_.pose.position;
    const float metres = car_.speed * tick_seconds;
    car_.curvature =
        std::clamp(2 * cross(car_.pose.forward(), aim) / std::max(glm::dot(aim, aim), 1.0f),
                   -tightest, tightest);
    car_.pose.heading += car_.curvature * metres;
    car_.pose.position = {glm::vec2(car_.pose.position) + car_.pose.forward() * metres,
                          on_lane.position.z};

    const std::uint32_t point = network.point_before(place);
    car_.slope = slope_between(network.point(point), network.point(point + 1));
    car_.rolled = std::fmod(car_.rolled + metres, 1000.0f);
    const Side side = network.lane(course_.ahead(15).lane).side;
    car_.lamps = {car_.speed == 0 || car_.speed < before - 0.7f * tick_seconds,
                  side == Side::left || aside > 1, side == Side::right || aside < -1};
}

}  // namespace malecon
