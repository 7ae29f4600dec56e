#pragma once

#include <malecon/traffic/guests.hpp>

#include <map>

namespace malecon {

/// All its conditions must hold at once. With none, it fires as soon as it is its turn.
struct Trigger {
    std::optional<float> time{};       // seconds from the start
    std::optional<float> after{};      // seconds from the one before it in its list
    std::optional<glm::vec2> place{};  // to which the next two are measured; by default, the actor
    std::optional<float> distance{};   // metres from the player, at most
    std::optional<float> arrival{};    // seconds that the player would take to get there, at most
    std::optional<CarId> who{};        // an actor who stands for the player in those two
    std::uint32_t line = 0;            // in its file
};

/// When each trigger first fired, by its line.
using Firings = std::map<std::uint32_t, Tick>;

/// What triggers look at.
struct Situation {
    Tick now;
    const Car& player;
    const Guests* guests;        // null if there have been none
    Firings* firings = nullptr;  // to which those that fire are added

    /// `subject` is where distances are measured to if the trigger has no place. `last` is when the
    /// one before it fired.
    bool fires(const Trigger& trigger, glm::vec2 subject = {}, Tick last = 0) const;
};

/// Seconds until the front of a car gets to a place, if it is heading there.
std::optional<float> time_to_reach(const Car& car, glm::vec2 place);

}  // namespace malecon
