#pragma once

#include <filesystem>

#include "edit/forms.hpp"

namespace malecon {

/// A part of an object from an OBJ or a glTF file, each face in one colour. Throws InputError.
Value part_from(const std::filesystem::path& path);

}  // namespace malecon
