// The .city file, which docs/city-file.md describes.
#pragma once

#include <malecon/engine/city_plan.hpp>

#include <filesystem>

namespace malecon {

/// Throws InputError for a file that is cut off, damaged, or of a newer format.
CityPlan read_city_file(const std::filesystem::path& path);

/// Replaces any file at `path` in one step, so that it is never left half written. Throws
/// InputError.
void write_city_file(const CityPlan& plan, const std::filesystem::path& path);
/// Throws now the InputError that writing would, where that can be foreseen.
void check_city_file_is_writable(const std::filesystem::path& path);

}  // namespace malecon
