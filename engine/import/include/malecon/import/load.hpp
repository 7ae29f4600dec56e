// Reading cities from the files that other programs write.
#pragma once

#include <malecon/engine/city_plan.hpp>

#include <filesystem>

namespace malecon {

/// In degrees, edges included. One that reaches across 180 degrees has its west above its east.
struct GeoBox {
    double west = 0;
    double south = 0;
    double east = 0;
    double north = 0;

    bool contains(double longitude, double latitude) const {
        const bool is_between = west <= east ? longitude >= west && longitude <= east
                                             : longitude >= west || longitude <= east;
        return is_between && latitude >= south && latitude <= north;
    }
};

struct LoadOptions {
    std::optional<DrivingSide> side{};  // by default, the city's own
    std::optional<GeoBox> box{};        // the part of an OpenStreetMap file to keep
    std::filesystem::path buildings{};  // for a SUMO network; by default, the .poly.xml beside it
    /// Elevation files. Where they overlap, the first counts.
    std::vector<std::filesystem::path> terrain{};
    bool has_parked_cars = false;
    bool has_infill = false;  // whether `load_plan` invents buildings where the blocks are empty
    /// The longitude and the latitude from which an OpenStreetMap file's metres count. By default
    /// it is the file's middle, which moves from one download to the next.
    std::optional<glm::dvec2> origin{};
};

/// Reads an OpenStreetMap file: .osm or .osm.pbf, or .osm compressed as .gz or .bz2. Throws
/// InputError if the file cannot be read.
CityPlan import_osm(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a SUMO network, .net.xml or .net.xml.gz, and its buildings. Throws InputError.
CityPlan import_sumo(const std::filesystem::path& path,
                     const std::filesystem::path& buildings = {});

/// Reads OpenDRIVE 1.4 to 1.8, .xodr or .xodr.gz, in its own coordinates. Throws InputError.
CityPlan import_opendrive(const std::filesystem::path& path);

/// Lays a map on the ground that `files` describe: GeoTIFF, SRTM .hgt or ESRI .asc, zipped or not.
/// Throws InputError if one cannot be read, or if all miss the map.
void add_terrain(CityPlan& plan, std::span<const std::filesystem::path> files);
/// By its name.
bool is_elevation_file(const std::filesystem::path& path);

/// The longitude and the latitude of a place in a city.
glm::dvec2 to_degrees(const Georeference& city, glm::dvec2 metres);
/// Where a place on the earth is in a city.
glm::dvec2 to_metres(const Georeference& city, double latitude, double longitude);

/// A built-in city by its name, or else a map by its path. Throws InputError.
CityPlan load_plan(const std::string& name_or_path, const LoadOptions& options = {});

}  // namespace malecon
