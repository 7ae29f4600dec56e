// What the awake cars do on every tick. Drivers look about them only a few times a second, and
// leave here all that they need until the next look. So this loop reads no other car, and the
// compiler vectorises it.
#pragma once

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

    /// Makes room for one more car.
    void grow();
    /// Moves the last car into `slot`.
    void remove(Slot slot);
    void advance();

private:
    using Block = std::array<std::array<float, block_size>, field_count>;

    std::vector<Block> blocks_;
    Slot size_ = 0;
};

}  // namespace malecon
