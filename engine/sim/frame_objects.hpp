#pragma once

#include <malecon/engine/frame.hpp>

#include "base/stopwatch.hpp"
#include "sight/static_culling.hpp"

namespace malecon {

/// Gives a frame the static objects that its views may show, and what finding them cost.
inline void find_objects_to_draw(StaticCuller& culler, Frame& frame) {
    const Stopwatch stopwatch;
    Selection selection{std::move(frame.objects)};
    culler.cull(frame.views, selection);
    frame.objects = std::move(selection.objects);
    frame.objects_tested = selection.tested;
    frame.culling_seconds = stopwatch.seconds();
}

}  // namespace malecon
