#pragma once

#include <optional>

namespace malecon {

struct WindowOptions {
    std::optional<int> fps;         // by default, the display's
    double pace = 1;                // of a replay: simulated seconds for each real one
    bool closes_at_end = false;     // of a scenario or a recording
    std::optional<double> seconds;  // to be measured, after which it closes
};

}  // namespace malecon
