#pragma once

#include "vicinity.hpp"

namespace malecon {

/// Replaces `seen` by the nearest of the users, up to `most`, of whom a line from the driver's eye
/// reaches a corner. That must be within the `view`, or within `all_round` metres. Buildings, the
/// ground, vehicles and the fixtures are in the way; people are not.
void find_those_in_sight(const City& city, const View& view, float all_round,
                         const Vicinity& vicinity, std::size_t most, std::vector<Car>& seen);

}  // namespace malecon
