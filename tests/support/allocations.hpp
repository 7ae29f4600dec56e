#pragma once

#include <cstddef>

namespace malecon {

/// How often this thread has called `new`.
std::size_t allocations();

}  // namespace malecon
