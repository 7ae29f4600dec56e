// The keys by which a town or a scenario names its map. `file` is the path of the file that has
// them, from whose folder their paths count. All throw InputError.
#pragma once

#include <malecon/import/load.hpp>

#include "base/toml_file.hpp"

namespace malecon {

/// It must be there. `others` are the words that the key might have had instead.
std::filesystem::path file_beside(const std::filesystem::path& file, const Keys& keys,
                                  std::string_view key, const std::string& name,
                                  std::string_view others = "");
/// A built-in name or a path.
std::optional<std::string> read_city_name(const Keys& keys, std::string_view key,
                                          const std::filesystem::path& file);
/// From driving_side, bbox, buildings, terrain and infill.
LoadOptions read_loading(const Keys& keys, const std::filesystem::path& file);
/// "auto", a built-in name or a path.
std::string read_style_name(const Keys& keys, const std::filesystem::path& file);

/// Those that are `given` have the last word, and their terrain lies over the other.
LoadOptions combined(LoadOptions own, const LoadOptions& given);

}  // namespace malecon
