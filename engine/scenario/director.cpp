#define GLM_ENABLE_EXPERIMENTAL  // for its splines
#include "director.hpp"

#include <glm/gtx/spline.hpp>

#include <algorithm>

namespace malecon {

Director::Director(const City& city, const Scenario& scenario)
    : city_(city),
      scenario_(scenario),
      hiding_places_(city),
      eyesight_(city),
      cues_(scenario),
      route_(city, scenario.route) {
    static_assert(first_guest_id >= largest_fleet);
    for (const Actor& actor : scenario.actors)
        puppets_.emplace_back(city, actor, id_of_actor(puppets_.size(), actor.look.is_person()));
    if (scenario.destination) directions_.has_arrived = false;
}

std::size_t Director::direct(const DriverState& driver, Simulation& simulation,
                             Settings& settings) {
    now_ = simulation.fleet().now() + 1;
    const std::size_t people_hit =
        puppets_.empty() ? 0 : move_actors(driver, simulation.guests(), settings.weather);
    const Situation situation{now_, driver.car, simulation.guests_if_any(), &firings_};
    for (const Cue* cue : cues_.give(situation, driver.is_on_autopilot, settings, directions_))
        if (!cue->hazard.empty())
            cued_hazards_.push_back({cue->hazard, std::nullopt,
                                     static_cast<int>(cued_hazards_.size()), cue->when.place});
    if (!cues_.light_shifts().empty()) simulation.guests().shift_lights(cues_.light_shifts());
    give_directions(situation);
    return people_hit;
}

/// A reveal counts on the cover of those that stand still.
std::size_t Director::move_actors(const DriverState& driver, Guests& guests, Weather weather) {
    std::vector<Car> standing;
    guests.find_cars(standing);
    std::erase_if(standing, [](const Car& car) { return car.speed != 0 || car.id == player_id; });
    const Puppet::Set set{{now_, driver.car, &guests, &firings_},
                          {driver, standing, weather},
                          guests,
                          hiding_places_,
                          eyesight_};
    return std::ranges::count_if(puppets_, [&](Puppet& puppet) { return puppet.act(set); });
}

void Director::find_hazards(Simulation& simulation) {
    hazards_ = cued_hazards_;
    for (std::size_t i = 0; i < puppets_.size(); ++i) {
        const Puppet& puppet = puppets_[i];
        if (puppet.times_a_hazard() == 0) continue;
        if (const std::optional<Car> car = simulation.guests().car(puppet.id()))
            hazards_.push_back(
                {scenario_.actors[i].name, car, puppet.times_a_hazard(),
                 puppet.reveal() ? std::optional(puppet.reveal()->before) : std::nullopt});
    }
}

std::vector<const Trigger*> Director::awaited() const {
    std::vector<const Trigger*> triggers = cues_.awaited();
    for (const Puppet& puppet : puppets_)
        if (puppet.awaited() != nullptr) triggers.push_back(puppet.awaited());
    return triggers;
}

void Director::give_directions(const Situation& situation) {
    route_.follow(situation.player.pose);
    directions_.next_turn.reset();
    if (const std::optional<RouteGuide::Turn> turn = route_.next_turn())
        directions_.next_turn = {turn->side == Side::left, turn->metres,
                                 city_.network.road(turn->onto).name};
    if (scenario_.destination && route_.roads_left().empty() &&
        situation.fires(*scenario_.destination))
        directions_.has_arrived = true;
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
