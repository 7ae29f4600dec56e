// The road users of half a second, as few keys as keep each within a tolerance of its path.
#pragma once

#include <drive_generated.h>

#include "session/tick_record.hpp"
#include "thrift.hpp"

namespace malecon {

wire::TracksT tracks_of(std::span<const TickRecord> ticks, const Thrift& thrift);
/// Gives the ticks their cars and craft. Throws BadBytes.
void play_tracks(const wire::TracksT& tracks, std::span<TickRecord> ticks);

}  // namespace malecon
