// The program's commands. Each returns its results, or throws with a message for the user.
#pragma once

#include "request.hpp"

namespace malecon {

/// Also of a scenario or a recording.
Report drive(const Request& request);
Report run(const Request& request);
Report shot(const Request& request);
Report info(const Request& request);
Report bake(const Request& request);
Report verify(const Request& request);
Report bench(const Request& request);
Report export_scenery(const Request& request);
Report check(const Request& request);
Report study(const Request& request);
Report report_on(const Request& request);
Report video(const Request& request);
Report edit(const Request& request);

class Window;
/// Until the user quits the editor.
void edit_in(Window& window, const Source& source, const PictureOptions& picture);

}  // namespace malecon
