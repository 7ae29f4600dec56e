#pragma once

#include <malecon/traffic/car.hpp>

#include <optional>

namespace malecon {

/// What the driver ought to react to.
struct Hazard {
    std::string_view name;
    std::optional<Car> car;              // nothing for a cue, which counts as seen at once
    int occasion = 1;                    // one actor may be a hazard several times
    std::optional<glm::vec2> meeting{};  // where the driver will meet it, if not where it is
};

}  // namespace malecon
