#pragma once

#include "desktop/drive.hpp"

namespace malecon {

/// The time, pace, camera and algorithm of a drive that is being replayed.
void show_replay_panel(Drive& drive, bool is_over_legend);

}  // namespace malecon
