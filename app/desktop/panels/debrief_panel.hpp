#pragma once

#include "desktop/debrief.hpp"

namespace malecon {

/// The route, the speed and the hazards; and over the picture, what hid the one that is being
/// shown. Returns whether the user has closed it.
bool show_debrief(Debrief& debrief);

}  // namespace malecon
