#pragma once

#include "study/results.hpp"

namespace malecon {

/// One HTML page that needs no other file and has no script: the conditions side by side, and then
/// each drive.
std::string page_of(std::span<const DriveResults> drives);

}  // namespace malecon
