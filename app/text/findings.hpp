// What a session found, in the same words on the screen and in the results.
#pragma once

#include <malecon/session/session.hpp>

#include "report.hpp"

namespace malecon {

/// What a user should be told of a replay; nothing if it is whole and as it was recorded.
std::vector<std::string> notices_of(const ReplayStatus& replay);
/// Finishes the session, and gives all its figures and findings. Notices go to standard error.
Report finish_and_report(Session& session);

/// To standard error.
void warn(std::string_view warning);
void print_warnings(std::span<const std::string> warnings);
/// If the roads take fewer cars than it asks for.
void warn_of_crowding(const Session& session);

}  // namespace malecon
