// What is written over the picture.
#pragma once

#include "desktop/drive.hpp"

namespace malecon {

/// Whose map it is, in the bottom right corner.
void show_credit(const City& city);
void show_render_scale(float scale);
/// The speed and gear, the limit and the street's name.
void show_hud(const Drive& drive);
void show_mirror_frames(const DriverState& driver);
/// Unless it `is_whole`, it leaves out the keys that a first drive can do without.
void show_help(bool is_whole);

}  // namespace malecon
