#pragma once

#include <malecon/engine/settings.hpp>

namespace malecon {

/// The switches and sliders, in the present panel, for roads that take `capacity` cars. Returns
/// whether the user changed any.
bool show_controls(Settings& settings, std::size_t capacity);

}  // namespace malecon
