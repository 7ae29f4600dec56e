#include "stand_in.hpp"

namespace malecon {

bool StandIn::react(const TickRecord& last, PlayerDriver& driver) {
    for (const DriverEvent event : last.measures.events) {
        if (event == DriverEvent::stimulus) presses_.push_back(last.frame.tick + reaction_);
        if (event == DriverEvent::hazard_seen && !brakes_at_)
            brakes_at_ = last.frame.tick + reaction_;
    }
    driver.put_feet_on(pedals_after(last, driver.car()));
    const bool presses = !presses_.empty() && presses_.front() == last.frame.tick + 1;
    if (presses) presses_.pop_front();
    return presses;
}

std::optional<Pedals> StandIn::pedals_after(const TickRecord& last, const PlayerCar& car) {
    constexpr Tick between_pedals = to_ticks(0.2f);
    constexpr Tick braking = to_ticks(2.5f);
    constexpr float firm_brake = 0.55f;
    constexpr float at_hand = 7;  // seconds
    const Tick now = last.frame.tick + 1;
    if (brakes_at_ && now >= *brakes_at_ + braking) brakes_at_.reset();
    if (brakes_at_ && now >= *brakes_at_) {
        is_a_passenger_ = false;
        return Pedals{.brake = firm_brake};
    }
    if (brakes_at_ && now + between_pedals >= *brakes_at_) return Pedals();

    // The autopilot would brake for what only the traffic knows of. But it must for a nearer car.
    const Car& own = last.driver.car;
    const std::optional<Following>& leader = last.measures.following;
    const auto is_next = [&](const HazardSight& hazard) {
        return !leader || own.look.vehicle().length / 2 + leader->gap + leader->length >
                              glm::distance(own.pose.position, hazard.place);
    };
    const bool is_unaware =
        brakes_at_ || std::ranges::any_of(last.measures.hazards, [&](const HazardSight& hazard) {
            return !hazard.has_been_seen && hazard.arrival.value_or(at_hand) < at_hand &&
                   is_next(hazard);
        });
    if (!is_unaware) return std::nullopt;
    const Controls cruising = car.pedals_for(std::clamp(pace_ - car.speed(), -0.3f, 1.0f));
    return Pedals{cruising.throttle, cruising.brake};
}

}  // namespace malecon
