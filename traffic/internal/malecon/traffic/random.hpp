// Chance that is the same on every machine, which the standard library's distributions are not.
#pragma once

#include <cstdint>
#include <iterator>

namespace malecon {

/// Mixes two numbers into one whose bits all look random (the finaliser of SplitMix64).
constexpr std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    std::uint64_t bits = a + (b + 1) * 0x9e37'79b9'7f4a'7c15;
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
    return bits ^ bits >> 31;
}

class Random {
public:
    explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
        : key_(mix(mix(seed, 0), stream)) {}

    constexpr std::uint64_t bits() { return mix(key_, drawn_++); }
    /// From 0 up to, but not including, 1.
    constexpr float unit() { return static_cast<float>(bits() >> 40) * 0x1p-24f; }
    constexpr float between(float low, float high) { return low + (high - low) * unit(); }
    constexpr bool chance(float probability) { return unit() < probability; }
    constexpr std::size_t below(std::size_t limit) { return bits() % limit; }

    template <class Items>
    constexpr auto one_of(const Items& items) {
        return items[below(std::size(items))];
    }

private:
    std::uint64_t key_;
    std::uint64_t drawn_ = 0;
};

}  // namespace malecon
