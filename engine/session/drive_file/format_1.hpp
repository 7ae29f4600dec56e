// The blocks of a .drive file of format 1, which is read but no longer written. Both throw
// BadBytes.
#pragma once

#include "recording.hpp"

namespace malecon::format_1 {

Recording::Header header_in(std::string_view block);
/// `settings` are those in force before it. The block that ends the file has no ticks.
Segment segment_in(std::string_view block, Settings settings);

}  // namespace malecon::format_1
