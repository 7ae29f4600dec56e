// The triangles of a town's objects and parked cars, and the solids within them.
#pragma once

#include "town.hpp"

namespace malecon {

/// The same part, with its vertices and faces spelt out.
Part as_mesh(Part part);
/// Of a mesh. `faces` gets the number of the face of each.
std::vector<Facet> facets_of(const Part& mesh, const Siting& siting,
                             std::vector<std::size_t>* faces = nullptr);

Building model_of(const Town::Object& object, const Siting& siting);
Building model_of(const Town::Parked& car, const Style& style);

}  // namespace malecon
