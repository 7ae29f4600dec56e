// Draws a drive with no window.
#pragma once

#include "desktop/drive.hpp"
#include "desktop/panels/gui.hpp"
#include "desktop/xray/options.hpp"
#include "render/renderer.hpp"

namespace malecon {

class Studio {
public:
    /// `city` must outlive it.
    Studio(const City& city, const PictureOptions& options, const XrayOptions& xray);

    /// Leaves the picture bound, and returns the number of triangles. `share` is as
    /// `Drive::picture` takes it.
    std::size_t draw(const Drive& drive, float share, bool has_hud);

private:
    PictureOptions options_;
    XrayOptions xray_;
    Window window_ = Window::offscreen();
    Renderer renderer_;
    Canvas canvas_;
    Gui gui_{window_};
};

/// The tick of a recording at so many seconds. Throws InputError if it is shorter.
Tick tick_of_recording(const Session& replay, double seconds, std::string_view option);

}  // namespace malecon
