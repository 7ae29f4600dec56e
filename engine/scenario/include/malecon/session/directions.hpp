// What a scenario tells the driver.
#pragma once

#include <optional>
#include <string>

namespace malecon {

/// In English, or whatever the author writes, and in Spanish if that is given too.
struct Text {
    std::string plain;
    std::string spanish;
};

struct Directions {
    struct Turn {
        bool is_left = false;
        float metres = 0;  // ahead
        std::string onto;  // the street's name
    };

    Text caption;
    std::optional<Turn> next_turn;    // of the route
    std::optional<bool> shows_xray;   // as the last cue to say so had it
    std::optional<bool> has_arrived;  // nothing if there is no destination
};

}  // namespace malecon
