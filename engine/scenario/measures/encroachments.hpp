// Post-encroachment time: from one road user leaving a spot to another, who crosses its path,
// getting there. Allen, Shin and Cooper, "Analysis of Traffic Conflicts and Collisions".
#pragma once

#include <malecon/traffic/footprint.hpp>

#include <deque>
#include <map>

namespace malecon {

class Encroachments {
public:
    /// To be called on each tick. Returns the least of any times that are new, in seconds.
    std::optional<float> watch(Tick now, const Car& player, std::span<const Car> others);
    /// With one who has been near in the last few seconds.
    std::optional<float> least_with(const Car& other) const;

private:
    struct Print {
        Tick tick;
        Footprint footprint;
        float height;
    };
    struct Other {
        std::deque<Print> trail;
        std::optional<Tick> least;
    };

    /// Since the last print of `trail` that `print` lies across.
    static std::optional<Tick> ticks_since(const std::deque<Print>& trail, const Print& print);

    std::deque<Print> own_;
    std::map<std::pair<bool, CarId>, Other> others_;  // by whether each is a person, and id
};

}  // namespace malecon
