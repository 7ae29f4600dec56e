// The program's commands. Each returns its results, or throws with a message for the user.
#pragma once

#include "options.hpp"

namespace malecon {

/// Also of a scenario or a recording.
Report drive(const Options& options);
Report run(const Options& options);
Report shot(const Options& options);
Report info(const Options& options);
Report bake(const Options& options);
Report verify(const Options& options);
Report bench(const Options& options);
Report export_scenery(const Options& options);

/// The name of that which opens a file, by its ending: play, replay or else drive.
std::string command_for(const std::filesystem::path& file);

}  // namespace malecon
