#pragma once

#include "desktop/drive.hpp"
#include "desktop/xray/xray.hpp"

namespace malecon {

/// The frame around the driver's view, and what the colours mean.
void show_xray_legend(const Xray& xray);
/// The cameras, time and layers; a card on the chosen car; and the mouse, where no panel has it.
void show_xray_panel(Xray& xray, Drive& drive);

}  // namespace malecon
