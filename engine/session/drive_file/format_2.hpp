// The blocks of a .drive file of format 2, as drive.fbs describes them.
#pragma once

#include "recording.hpp"
#include "thrift.hpp"

namespace malecon::format_2 {

using End = Recording::End;

std::string block_of(const Recording::Header& header);
std::string block_of(const Segment& segment, const Thrift& thrift);
std::string block_of(const End& end);

/// These throw BadBytes.
Recording::Header header_in(std::string_view block);
/// It has one tick at least.
Segment segment_in(std::string_view block);
/// Nothing for a block of another kind.
std::optional<End> end_in(std::string_view block);

}  // namespace malecon::format_2
