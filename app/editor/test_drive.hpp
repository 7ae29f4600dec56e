// A drive in the town as it is being edited.
#pragma once

#include "desktop/cab.hpp"
#include "desktop/panels/gui.hpp"
#include "desktop/scale_governor.hpp"
#include "render/renderer.hpp"
#include "workbench.hpp"

namespace malecon {

class TestDrive {
public:
    /// From the lane that is nearest to a place, or else from the scenario's start. The site must
    /// be built, and `preferences` must outlive it. Throws InputError.
    TestDrive(const Workbench& bench, std::optional<glm::vec2> from,
              const Preferences& preferences);

    /// Handles the events that have come, and draws the next picture. False once it is over.
    bool show_frame(Renderer& renderer, Gui& gui, const Window& window);

private:
    Cab cab_;
    Drive drive_;
    Sky sky_;
    ScaleGovernor governor_;
    Stopwatch frame_began_;
};

}  // namespace malecon
