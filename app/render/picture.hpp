#pragma once

#include <malecon/engine/frame.hpp>

namespace malecon {

/// All that the renderer draws.
struct Picture {
    View view;
    std::span<const ObjectId> objects;
    std::span<const Car> cars;
    float lag = 0;  // seconds by which the picture is earlier than the cars' poses
    std::optional<Car> player{};
};

}  // namespace malecon
