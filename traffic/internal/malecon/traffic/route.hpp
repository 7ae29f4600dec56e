// Where a car turns. Its turns come from a hash of the seed, the car and the junctions passed, so
// no car's sleeping or waking changes another's way.
#pragma once

#include <malecon/traffic/car.hpp>
#include <malecon/traffic/random.hpp>
#include <malecon/traffic/trails.hpp>

#include <cstddef>

namespace malecon {

/// The turns that a car takes at its next few junctions, before it goes back to its own way.
class Itinerary {
public:
    /// Of a lane, among which it can choose.
    static constexpr std::size_t most_exits = 15;

    bool empty() const { return choices_ == 0; }
    bool full() const { return choices_ >> 28 != 0; }
    /// With one more turn, to be taken first: the lane's exit number `choice`. It is empty if that
    /// is past the most.
    Itinerary preceded_by(std::size_t choice) const {
        if (choice >= most_exits) return {};
        Itinerary longer;
        longer.choices_ = choices_ << 4 | static_cast<std::uint32_t>(choice + 1);
        return longer;
    }
    std::size_t take_next() {
        const std::size_t choice = (choices_ & 0xf) - 1;
        choices_ >>= 4;
        return choice;
    }

private:
    std::uint32_t choices_ = 0;
};

/// How far a car has got with its turns.
struct Route {
    std::uint32_t junctions_passed = 0;
    Itinerary itinerary;
    Trail trail = no_trail;  // up to its last road lane

    /// The bits that choose the turn at the next junction, which then counts as passed.
    std::uint64_t draw(std::uint64_t seed, CarId car) {
        return mix(seed, static_cast<std::uint64_t>(car) << 32 | junctions_passed++);
    }
};

}  // namespace malecon
