#define GLM_ENABLE_EXPERIMENTAL  // for its splines
#include "director.hpp"

#include <glm/gtx/spline.hpp>

#include <algorithm>

#include "puppet.hpp"

namespace malecon {

Director::Director(const City& city, const Scenario& scenario)
    : city_(city), scenario_(scenario), hiding_places_(city), route_(city, scenario.route) {
    static_assert(first_guest_id >= largest_fleet);
    for (const ScriptedVehicle& script : scenario.vehicles)
        puppets_.emplace_back(city, script, static_cast<CarId>(first_guest_id + puppets_.size()));
    if (scenario.destination) directions_.has_arrived = false;
}

Director::~Director() = default;

void Director::direct(const DriverState& driver, Simulation& simulation, Settings& settings) {
    now_ = simulation.fleet().now() + 1;
    for (Puppet& puppet : puppets_) puppet.act(driver, simulation.guests(), hiding_places_, now_);
    give_cues(driver.car, settings);
    give_directions(driver.car);
}

void Director::find_hazards(Simulation& simulation) {
    hazards_.clear();
    for (std::size_t i = 0; i < puppets_.size(); ++i)
        if (const int times = puppets_[i].times_a_hazard(); times > 0)
            if (const std::optional<Car> car = simulation.guests().car(puppets_[i].id()))
                hazards_.push_back({scenario_.vehicles[i].name, *car, times});
}

void Director::give_directions(const Car& player) {
    route_.follow(player.pose);
    directions_.next_turn.reset();
    if (const std::optional<RouteGuide::Turn> turn = route_.next_turn())
        directions_.next_turn = {turn->side == Side::left, turn->metres,
                                 city_.network.road(turn->onto).name};
    if (scenario_.destination && route_.roads_left().empty() &&
        fires(*scenario_.destination, player, {}, now_, 0))
        directions_.has_arrived = true;
}

void Director::give_cues(const Car& player, Settings& settings) {
    for (; next_cue_ < scenario_.cues.size() &&
           fires(scenario_.cues[next_cue_].when, player, {}, now_, last_cue_);
         last_cue_ = now_) {
        const Cue& cue = scenario_.cues[next_cue_++];
        if (cue.caption) directions_.caption = *cue.caption;
        if (cue.shows_xray) directions_.shows_xray = cue.shows_xray;
        settings.algorithm = cue.algorithm.value_or(settings.algorithm);
        settings.culling = cue.culling.value_or(settings.culling);
        settings.cars = cue.cars.value_or(settings.cars);
    }
}

std::optional<View> Director::camera_at(Tick tick, View lens) const {
    const std::vector<CameraKey>& keys = scenario_.camera;
    const float time = to_seconds(tick);
    const std::ptrdiff_t next =
        std::ranges::upper_bound(keys, time, {}, &CameraKey::time) - keys.begin();
    if (next == 0 || next == std::ssize(keys)) return std::nullopt;

    const auto key = [&](std::ptrdiff_t shift) {
        return keys[std::clamp<std::ptrdiff_t>(next + shift, 0, std::ssize(keys) - 1)];
    };
    const float share = (time - key(-1).time) / (key(0).time - key(-1).time);
    const auto smooth = [&](glm::vec3 CameraKey::*point) {
        return glm::catmullRom(key(-2).*point, key(-1).*point, key(0).*point, key(1).*point, share);
    };
    lens.eye = smooth(&CameraKey::eye);
    const glm::vec3 way = smooth(&CameraKey::target) - lens.eye;
    // Straight up or down, it would have no upright.
    constexpr float nudge = 0.01f;  // metres
    lens.forward =
        glm::normalize(glm::length(glm::vec2(way)) < nudge ? glm::vec3(0, nudge, way.z) : way);
    return lens;
}

}  // namespace malecon
