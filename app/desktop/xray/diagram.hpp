// A survey of the simulation, as a drawing.
#pragma once

#include "layers.hpp"
#include "render/blueprint_renderer.hpp"
#include "sim/simulation.hpp"

namespace malecon {

struct Diagram {
    const City& city;
    const Settings& settings;
    const Frame& frame;
    const Survey& survey;
    std::span<const CullingStep> steps;
    const Layers& layers;
    const Survey::Car* chosen;  // may be null

    /// As `view` sees the ground within `area`.
    Blueprint draw(const View& view, const Rect& area) const;
};

}  // namespace malecon
