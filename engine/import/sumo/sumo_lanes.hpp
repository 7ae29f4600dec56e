// Who may use a lane of a SUMO network and where it lies; and the lanes that are for people alone.
#pragma once

#include "sumo_file.hpp"

namespace malecon {

bool allows(pugi::xml_node lane, std::string_view vehicle_class);
/// In metres from `origin`.
Polyline shape_of(const SumoFile& file, pugi::xml_node lane, glm::dvec2 origin);

/// Of an edge: whether people may walk along it, and no car or bus may drive there.
bool is_for_walking(pugi::xml_node edge);
/// Adds those edges, and the crossings.
void add_walking(const SumoFile& net, glm::dvec2 origin, CityPlan& plan);

}  // namespace malecon
