#pragma once

#include <malecon/engine/settings.hpp>

namespace malecon {

/// The thesis's name for it.
const char* title_of(Algorithm algorithm);

/// The switches and sliders, in the present panel. Returns whether the user changed any.
bool show_controls(Settings& settings);

}  // namespace malecon
