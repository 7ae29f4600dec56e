#pragma once

#include "town.hpp"

namespace malecon {

/// Lays a town over the `plan` of its base, and dresses the whole. The base's buildings keep their
/// numbers; after them come the town's buildings, its cars and its copies. Throws InputError.
std::vector<Flaw> lay_out(const Town& town, bool has_infill, CityPlan& plan);

/// A building of the map, as a town has changed it.
Building changed(Building building, const Town::ChangedBuilding& change);

/// In English and in Spanish.
std::pair<const char*, const char*> words_for(Flaw::Kind kind);

}  // namespace malecon
