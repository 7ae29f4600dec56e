// Reading cities from the files that other programs write.
#pragma once

#include <malecon/engine/city_plan.hpp>

#include <filesystem>

namespace malecon {

/// Reads an OpenStreetMap file: .osm or .osm.pbf, or .osm compressed as .gz or .bz2.
/// Without a `side`, the roads themselves tell it. Throws InputError if the file cannot be read.
CityPlan import_osm(const std::filesystem::path& path, std::optional<DrivingSide> side = {});

/// A built-in city by its name, or else a map by its path. Throws InputError.
CityPlan load_plan(const std::string& name_or_path, std::optional<DrivingSide> side = {});

}  // namespace malecon
