// What a scenario tells the driver.
#pragma once

#include <malecon/engine/settings.hpp>

#include <optional>
#include <string>

namespace malecon {

/// In English, or whatever the author writes, and in Spanish if that is given too.
struct Text {
    std::string plain;
    std::string spanish;
};

/// The weather that is giving way to that of the settings.
struct Fade {
    Weather from = Weather::clear;
    float left = 0;  // from 1 down to 0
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
    Text prompt{};                    // in large letters, for a few seconds
    std::string sound{};              // one that begins on this tick: a name, or a file's
    std::string marker{};             // the author's word for this tick
    /// Seconds that the driver has left to take over from the autopilot, down to 0.
    std::optional<float> take_over{};
    bool has_stimulus = false;    // of the detection-response task
    std::optional<float> hour{};  // once a cue has changed it
    Fade fade{};
};

}  // namespace malecon
