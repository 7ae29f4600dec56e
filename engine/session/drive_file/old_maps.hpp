// Finding the map of a recording of format 1, which does not hold it. All throw InputError.
#pragma once

#include "recording.hpp"

namespace malecon {

/// Its name and how to load it: as `given`, or else where it was, or else beside the recording.
std::pair<std::string, LoadOptions> find_old_map(const Recording& recording,
                                                 const std::string& given);
/// As its scenario weighs the junctions. It `differs` if it is no longer imported as it was.
CityPlan load_old_map(const Recording& recording, const std::string& given, bool& differs);
/// Refuses a city whose roads are not under the driver's path.
void check_roads_lie_under(const Recording& recording, const City& city);

}  // namespace malecon
