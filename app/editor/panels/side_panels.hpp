// The two panels beside the views. Each fills the window that has been begun.
#pragma once

#include "editor/workbench.hpp"

namespace malecon {

/// Of all that the town and the scenario hold. `points` is the height of a view.
void show_list(Workbench& bench, float points);
/// Of what is chosen.
void show_inspector(Workbench& bench);

}  // namespace malecon
