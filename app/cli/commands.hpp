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

}  // namespace malecon
