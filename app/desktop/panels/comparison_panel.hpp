#pragma once

#include "desktop/comparison.hpp"

namespace malecon {

/// Its progress, and a chart of its scores so far. Returns whether the user has closed it.
bool show_comparison(const Comparison& comparison);

}  // namespace malecon
