#pragma once

#include <malecon/engine/frame.hpp>

#include <string>

namespace malecon {

/// One line of the trace, as docs/commands.md describes it.
std::string trace_line(const Frame& frame);

}  // namespace malecon
