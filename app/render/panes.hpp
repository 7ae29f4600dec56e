// Where each of a driver's views goes in a window.
#pragma once

#include <malecon/engine/driver_state.hpp>

#include "gl.hpp"

namespace malecon {

struct Pane {
    Viewport shown;
    Viewport whole;  // where all of the view would be, if only a part of it is shown
};

/// One screen fills the `window`. Three keep their shape, side by side in its middle.
Pane pane_of(std::span<const View> views, const ViewLayout& layout, std::size_t view,
             const Viewport& window);

}  // namespace malecon
