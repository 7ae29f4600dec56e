// What users wait for, measured from outside by running this program and another in turn.
#pragma once

#include "suites.hpp"

namespace malecon {

/// A row for each figure. It has the baseline's figures too, if the options name one.
Table measure_waits(const BenchOptions& options);

}  // namespace malecon
