#pragma once

#include <filesystem>

namespace malecon {

/// Writes a map in OpenStreetMap's PBF that is `copies` of another side by side, in two rows.
void write_tiled_map(const std::filesystem::path& map, int copies,
                     const std::filesystem::path& tiled);

}  // namespace malecon
