#pragma once

#include <malecon/engine/frame.hpp>
#include <malecon/engine/settings.hpp>

namespace malecon {

/// The choice of method, and what it did for `frame`, in the present panel. Returns whether the
/// user changed anything.
bool show_culling(Settings& settings, const Frame& frame);

}  // namespace malecon
