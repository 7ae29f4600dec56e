// What is drawn over the town in each view: the scenario, sight, problems and handles.
#pragma once

#include "edit/preview.hpp"
#include "editor/pointer.hpp"
#include "pen.hpp"

namespace malecon {

/// `moment` is that of the preview, if it is being shown.
void draw_marks(const Pen& pen, Workbench& bench, const Pointer& pointer,
                const Preview::Moment* moment);

}  // namespace malecon
