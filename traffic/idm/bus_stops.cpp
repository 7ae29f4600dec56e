// A bus calls at each stop in its lane that it can still brake for.
#include "bodies.hpp"

namespace malecon {

std::optional<float> stop_ahead(const Street& street, Slot slot) {
    constexpr float leeway = 25;  // metres by which a stop is moved, to be clear of a junction
    const Driver& driver = street.drivers[slot];
    if (!driver.look.vehicle().is_bus || driver.guest != nullptr || driver.is_changing() ||
        driver.is_passing())
        return std::nullopt;
    const Step& step = driver.berth_step();
    const Berth& berth = *driver.berth;
    for (const LanePlace stop : street.network.bus_stops_on(step.lane)) {
        const float station =
            std::min(std::max(to_metres(stop.offset), berth.from + driver.length), berth.to);
        const float gap = step.start + station - street.nose(slot);
        const float speed = street.speed(slot);
        if (std::abs(station - to_metres(stop.offset)) < leeway && stop != driver.last_stop &&
            gap + 1 > speed * speed / (2.4f * Motions::slowing))
            return gap;
    }
    return std::nullopt;
}

void call_at_stop(Street& street, Slot slot) {
    constexpr Tick dwell = to_ticks(14);
    Driver& driver = street.drivers[slot];
    if (driver.leaves_stop_at == 0) {
        if (street.speed(slot) > 0.1f || stop_ahead(street, slot).value_or(Leader::nobody) > 1)
            return;
        driver.leaves_stop_at = street.now + dwell;
        hold_as_parked(street, slot);
    } else if (street.now >= driver.leaves_stop_at) {
        const Step& step = driver.berth_step();
        const std::span<const LanePlace> stops = street.network.bus_stops_on(step.lane);
        driver.last_stop = std::ranges::min(stops, {}, [&](LanePlace stop) {
            return std::abs(step.start + to_metres(stop.offset) - street.nose(slot));
        });
        driver.leaves_stop_at = 0;
        street.holds.set(driver.id, {});
    }
}

}  // namespace malecon
