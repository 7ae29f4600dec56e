// Whether what comes from a file, or from another program, can safely go into a tick.
#pragma once

#include <malecon/culling/view.hpp>
#include <malecon/engine/host_body.hpp>
#include <malecon/engine/settings.hpp>

#include "base/limits.hpp"

namespace malecon {

Limits limits_of(glm::vec3 place);
Limits limits_of(const Pose& pose);
Limits limits_of(const View& view);
Limits limits_of(const Settings& settings);
Limits limits_of(const Car& car);
Limits limits_of(const HostBody& body);

template <class Value>
bool is_sound(const Value& value) {
    return !limits_of(value).fault();
}

/// Throws InputError unless they are sound.
inline void check_settings(const Settings& settings) { limits_of(settings).enforce("Settings"); }

}  // namespace malecon
