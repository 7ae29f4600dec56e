// A drive's measures by key and label, the same in the window, the results and the report. The
// labels are in the language spoken.
#pragma once

#include "language.hpp"
#include "report.hpp"
#include "study/results.hpp"

namespace malecon {

struct Term {
    const char* key;
    Words words;
};
Term term_for(Response response);
Term term_for(Obstruction obstruction);
Term term_for(DriverEvent event);

/// To four places, or null.
Report::Value figure(std::optional<double> value);

/// The few that a driver wants to know at the end.
Report headlines_of(const DriveResults& results);
/// Those, and all the rest but for the hazards'. Every drive has the same keys.
Report measures_of(const DriveResults& results);
Report measures_of(const Reaction& reaction);
/// In a few words, such as "braked after 0.82 s".
std::string account_of(const Reaction& reaction);

}  // namespace malecon
