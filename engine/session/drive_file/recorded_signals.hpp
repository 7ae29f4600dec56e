// The traffic lights of a recording. Each is a function of time, so its timing is all there is to
// keep. It is known by place, since a later version may number or time the lanes otherwise.
#pragma once

#include "city/city.hpp"

namespace malecon {

struct RecordedSignal {
    glm::vec3 from;  // the ends of its turn
    glm::vec3 to;
    Signal signal;
};

std::vector<RecordedSignal> signals_of(const Streets& city);
/// Gives each recorded timing to the turn whose ends are nearest to those recorded.
void retime_signals(Streets& city, std::span<const RecordedSignal> recorded);

}  // namespace malecon
