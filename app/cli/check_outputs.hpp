#pragma once

#include "options.hpp"

namespace malecon {

/// Throws InputError if a file would be written twice, or over one that is read.
void check_outputs(const Options& options);

}  // namespace malecon
