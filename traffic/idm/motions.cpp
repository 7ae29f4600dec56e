#include "motions.hpp"

#include <malecon/traffic/clock.hpp>

#include <span>

namespace malecon {
namespace {

constexpr float hardest_braking = 9;  // metres a second squared
constexpr float bumper_gap = 0.3f;    // metres, which no car ever closes

}  // namespace

void Motions::grow() {
    if (size_++ < blocks_.size() * block_size) return;
    // Spare slots are worked on too, so they must hold harmless numbers.
    for (auto& field : blocks_.emplace_back()) field.fill(1);
}

void Motions::remove(Slot slot) {
    --size_;
    for (int i = 0; i < field_count; ++i)
        (*this)(slot, static_cast<Field>(i)) = (*this)(size_, static_cast<Field>(i));
    if (size_ % block_size == 0) blocks_.pop_back();
}

void Motions::advance(std::size_t first, std::size_t last) {
    // Not std::min and std::max, whose references keep GCC from vectorising.
    const auto least = [](float a, float b) { return a < b ? a : b; };
    const auto most = [](float a, float b) { return a > b ? a : b; };
    for (Block& car : std::span(blocks_).subspan(first, last - first))
#pragma GCC unroll 1
        for (std::size_t i = 0; i < block_size; ++i) {
            const float before = car[speed][i];
            const Temperament driver{1, car[headway][i], car[pull][i], car[braking][i]};
            const float ahead = most(car[gap][i], bumper_gap);
            const float clear = most(car[room][i], 0);
            float next =
                before + tick_seconds * idm_acceleration(driver, before, car[desired_speed][i],
                                                         ahead, car[leader_speed][i]);
            next = least(next, most(car[bend_speed][i], before - 1.3f * slowing * tick_seconds));
            next = least(next, std::sqrt(2 * slowing * clear));
            next = most(next, before - hardest_braking * tick_seconds);
            next = most(least(next, least(ahead - bumper_gap, clear) * ticks_per_second), 0);

            car[speed][i] = next;
            car[acceleration][i] = (next - before) * ticks_per_second;
            car[along][i] += next * tick_seconds;
            car[room][i] = clear - next * tick_seconds;
            car[gap][i] += (car[leader_speed][i] - next) * tick_seconds;
        }
}

}  // namespace malecon
