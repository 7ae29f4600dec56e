// Which model each kind of road user is drawn with.
#pragma once

#include "person_mesh.hpp"
#include "vehicle_mesh.hpp"

namespace malecon {

struct Models {
    std::vector<VehicleMesh> vehicles;         // as in `vehicle_models`
    std::vector<PersonMesh> people;            // as in `person_models`
    std::vector<std::filesystem::path> files;  // of the user's, that were read
};

/// From the OBJ and glTF files in `folder`. Each kind takes the file of its own name, or else one
/// of like rank in size, scaled to fit. Kinds that none suits keep our own, as all do if `folder`
/// is empty. Throws InputError.
Models load_models(const std::filesystem::path& folder);

}  // namespace malecon
