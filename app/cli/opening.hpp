// From a request to a session, with the rules about options that need to know what is opened.
#pragma once

#include <malecon/session/session.hpp>

#include "request.hpp"

namespace malecon {

/// The folder of those that come with the program.
std::filesystem::path shipped_scenarios();
/// Prints its warnings. Throws UsageError if the request does not go with what a scenario sets.
Stage open_stage(const Request& request);
/// With no window, so on a glide unless the request or the stage has someone else drive.
SessionOptions unattended_options(const Stage& stage, const Request& request);
/// Through the warm-up and the seconds asked for, or else 10, or to the end of a scenario or a
/// recording.
bool goes_on(const Session& session, const Request& request);

}  // namespace malecon
