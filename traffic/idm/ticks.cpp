// One tick of the awake cars.
#include <tbb/parallel_for.h>

#include "street.hpp"

namespace malecon {
namespace {

/// With this many cars awake, they no longer fit in the cache, and a second core pays.
constexpr std::size_t crowd = 8000;

/// Calls `work(first, last)` for parts of the range up to `count`: on all cores if `cars` are a
/// crowd.
template <class Work>
void share_out(std::size_t count, std::size_t cars, Work work) {
    if (cars < crowd) return work(0, count);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count),
                      [&](const auto& part) { work(part.begin(), part.end()); });
}

/// The cars of one block look together, and the blocks take turns.
void take_looks(Street& street, Tick turn) {
    const std::size_t blocks =
        (street.motions.block_count() + look_interval - 1 - turn) / look_interval;
    const auto for_each_look = [&](std::size_t first_block, std::size_t last_block, auto look) {
        for (std::size_t block = first_block; block < last_block; ++block) {
            const auto first =
                static_cast<Slot>((block * look_interval + turn) * Motions::block_size);
            const auto last =
                static_cast<Slot>(std::min(first + Motions::block_size, street.drivers.size()));
            if (street.drivers.size() >= crowd) prefetch(street, first, last);
            for (Slot slot = first; slot < last; ++slot) look(slot);
        }
    };
    for_each_look(0, blocks, [&](Slot slot) {
        decide(street, slot);
        if (const Driver& driver = street.drivers[slot]; driver.guest == nullptr)
            street.longest_wait = std::max(street.longest_wait, street.now - driver.moved_at);
    });
    share_out(blocks, street.drivers.size(), [&](std::size_t first, std::size_t last) {
        for_each_look(first, last, [&](Slot slot) { watch_the_road(street, slot); });
    });
}

/// An order to slow down sets the pace, which no leader or light does.
void move_braking_guests(Street& street) {
    for (const auto& [id, guest] : street.guests) {
        float& speed = street.motions(guest.slot, Motions::speed);
        float& acceleration = street.motions(guest.slot, Motions::acceleration);
        const float before = speed - acceleration * tick_seconds;
        if (before <= guest.orders.speed.value_or(before)) continue;
        const float slower = std::min(
            speed, std::max(before - guest.orders.braking * tick_seconds, *guest.orders.speed));
        street.motions(guest.slot, Motions::along) -= (speed - slower) * tick_seconds;
        speed = slower;
        acceleration = (slower - before) * ticks_per_second;
    }
}

}  // namespace

void advance_street(Street& street, Tick now) {
    street.now = now;
    const Tick turn = now % look_interval;
    if (turn == 0) {
        street.longest_wait_before = std::exchange(street.longest_wait, 0);
        for (const auto& [id, body] : street.bodies)
            if (body.is_wreck && body.moved_at + look_interval < now)
                Guests(street).move_body(body.car);
    }
    take_looks(street, turn);
    share_out(street.motions.block_count(), street.drivers.size(),
              [&](std::size_t first, std::size_t last) { street.motions.advance(first, last); });
    move_braking_guests(street);
}

}  // namespace malecon
