#pragma once

#include "request.hpp"

namespace malecon {

/// To be called before any work is done. Throws InputError if a file cannot be written, and
/// UsageError if it would be written twice, over one that is read, or over a map, a scenario or a
/// recording that is of another kind.
void check_outputs(const Request& request);

}  // namespace malecon
