#include "road_users.hpp"

#include <utility>

namespace malecon {

RoadUsers::RoadUsers(const Shared& shared, const Streets& ways, Fleet& fleet, const Pace& pace,
                     float memory)
    : shared_(shared),
      fleet_(fleet),
      memory_(memory),
      population_(ways.network, fleet, shared.sight, sightings_, shared.seed),
      tbv_(shared.city.grid, fleet, shared.watch, shared.settings.tbv,
           [this](CarId id) { wake(id); }),
      relocator_(shared.city, ways, fleet, shared.sight, shared.watch, sightings_, shared.settings,
                 pace, shared.seed) {
    keep_volumes_in(shared.settings.tbv.home);
}

std::size_t RoadUsers::wake_and_relocate(const View& driver, std::uint32_t wanted) {
    const Algorithm algorithm = shared_.settings.algorithm;
    tbv_.follow(driver);
    relocator_.follow(driver, std::exchange(drawn_, 0));
    adjust_population(wanted);
    const std::span<const Relocation> moved =
        algorithm.relocation ? relocator_.relocate_if_due() : std::span<const Relocation>();
    for (const Relocation& relocation : moved) settle({&relocation.car, 1});  // steps 1 and 2
    if (has_sleepers()) tbv_.wake_cars_in_visible_cells();                    // step 3
    if (has_sleepers()) {
        tbv_.renew_expired_volumes();  // step 4
        if (!algorithm.tbv) tbv_.wake_some();
    }
    return moved.size();
}

void RoadUsers::adjust_population(std::uint32_t wanted) {
    const Population::Changes& changes = population_.adjust(wanted);
    if (!changes.added.empty()) {  // so that no later tick need allocate
        tbv_.make_room();
        spots_.reserve(fleet_.room_to_wake());
    }
    for (const CarId id : changes.removed) tbv_.forget(id);
    settle(changes.added);
}

void RoadUsers::settle(std::span<const CarId> ids) {
    for (const CarId id : ids) tbv_.forget(id);
    if (shared_.settings.algorithm.tbv) return tbv_.settle(ids);
    for (const CarId id : ids) wake(id);
}

void RoadUsers::wake(CarId id) {
    const auto may_appear = [this](const Spot& spot) {
        return shared_.sight.may_appear(Rect::around(spot.centre, spot.radius));
    };
    if (!fleet_.wake(id, may_appear)) population_.rehome(id);
}

void RoadUsers::clear_away_if_hidden(CarId id, glm::vec2 eye) {
    const Rect body = Rect::around(fleet_.pose_of(id).position, fleet_.look_of(id).radius());
    if (!shared_.sight.may_have_seen(body) && body.distance_to(eye) > Watch::near_player)
        population_.rehome(id);
}

std::span<const Spot> RoadUsers::awake_in(const Rect& area) {
    spots_.clear();
    fleet_.find_awake({area.min - largest_radius, area.max + largest_radius}, spots_);
    return spots_;
}

/// One at the edge of sight may fail to fall asleep for a while, so each tries only now and then.
/// That also spreads the work of switching TBV on.
void RoadUsers::put_hidden_ones_to_sleep(const View& driver) {
    if (!shared_.settings.algorithm.tbv) return;
    const std::size_t tries_every =
        std::max<std::size_t>(16, fleet_.awake().size() / Tbv::switched_per_tick);
    for (std::size_t slot = fleet_.now() % tries_every; slot < fleet_.awake().size();
         slot += tries_every)
        if (const CarId id = fleet_.awake()[slot]; may_sleep(id, driver)) tbv_.try_sleep(id);
}

/// One who looks back must find a car where it would be, and a queue must keep its order.
bool RoadUsers::may_sleep(CarId id, const View& driver) const {
    constexpr float longest_queue = 250;  // metres beyond the range
    if (fleet_.is_down(id) ||
        sightings_.within(id, to_ticks(memory_ * shared_.settings.relocation.car_memory),
                          fleet_.now()))
        return false;
    const glm::vec3 position = fleet_.pose_of(id).position;
    return !shared_.watch.covers(Rect::around(position, fleet_.look_of(id).radius())) &&
           (!fleet_.is_queueing(id) ||
            glm::distance(position, driver.eye) > driver.range + longest_queue);
}

}  // namespace malecon
