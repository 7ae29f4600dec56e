// The summary of a drive, the same on the screen and in the results.
#pragma once

#include <malecon/engine/examiner.hpp>

#include "report.hpp"

namespace malecon {

/// `director` is null if there was no scenario. The labels are in the language spoken.
Report findings_of(const Examiner::Summary& summary, const Director* director);

}  // namespace malecon
