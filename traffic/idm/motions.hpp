// What the awake cars do on every tick. Drivers look about them only a few times a second, and
// leave here all that they need until the next look. So this loop reads no other car, and the
// compiler vectorises it.
#pragma once

#include <glm/glm.hpp>
#include <malecon/traffic/idm.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace malecon {

/// A car's place in the awake list.
using Slot = std::uint32_t;

class Motions {
public:
    enum Field : std::uint8_t {
        along,  // metres from the start of its path to its middle
        speed,
        acceleration,
        gap,  // to its leader
        leader_speed,
        room,  // metres to where it must be able to stop
        desired_speed,
        bend_speed,  // that it must come down to
        headway,     // these three are its Temperament
        pull,
        braking,
        x,  // of its middle, at its last look
        y,
        field_count
    };
    /// Cars whose fields lie side by side.
    static constexpr std::size_t block_size = 16;
    /// Metres a second squared, at which cars slow for a stop line or a bend.
    static constexpr float slowing = 2.3f;

    float& operator()(Slot slot, Field field) {
        return blocks_[slot / block_size][field][slot % block_size];
    }
    float operator()(Slot slot, Field field) const {
        return blocks_[slot / block_size][field][slot % block_size];
    }

    void reserve(std::size_t cars) { blocks_.reserve(cars / block_size + 1); }
    /// Makes room for one more car.
    void grow();
    /// Moves the last car into `slot`.
    void remove(Slot slot);
    /// Has the processor fetch what a follower reads.
    void prefetch(Slot slot) const {
        for (const Field field : {along, speed})
            __builtin_prefetch(&blocks_[slot / block_size][field]);
    }
    /// Calls `visit(slot, place)` for the cars that were within a box at their last looks.
    template <class Visit>
    void for_each_within(glm::vec2 min, glm::vec2 max, Visit visit) const {
        for (Slot first = 0; first < size_; first += block_size) {
            const Block& car = blocks_[first / block_size];
            const auto is_within = [&](std::size_t i) {
                return int{car[x][i] >= min.x} & int{car[x][i] <= max.x} & int{car[y][i] >= min.y} &
                       int{car[y][i] <= max.y};
            };
            int count = 0;
#pragma GCC unroll 1
            for (std::size_t i = 0; i < block_size; ++i) count += is_within(i);
            for (Slot i = 0; count > 0 && i < block_size && first + i < size_; ++i)
                if (is_within(i) != 0) visit(first + i, glm::vec2(car[x][i], car[y][i]));
        }
    }
    std::size_t block_count() const { return blocks_.size(); }
    /// Moves the cars of the blocks from `first` up to `last` by one tick.
    void advance(std::size_t first, std::size_t last);

private:
    using Block = std::array<std::array<float, block_size>, field_count>;

    std::vector<Block> blocks_;
    Slot size_ = 0;
};

}  // namespace malecon
