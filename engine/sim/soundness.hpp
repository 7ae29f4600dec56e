// Whether what comes from a file, or from another program, can safely go into a tick.
#pragma once

#include <malecon/culling/view.hpp>
#include <malecon/engine/settings.hpp>

namespace malecon {

bool is_sound(const View& view);
bool is_sound(const Settings& settings);
bool is_sound(const Car& car);

/// Throws InputError unless they are sound.
void check_settings(const Settings& settings);

}  // namespace malecon
