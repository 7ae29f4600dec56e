#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <malecon/import/load.hpp>

#include <future>

#include "endings.hpp"
#include "import/city_file/city_file.hpp"
#include "import/elevation/terrain.hpp"
#include "import/osm/osm_data.hpp"
#include "infill.hpp"
#include "map_kind.hpp"

namespace malecon {
namespace {

/// None if it is an OpenStreetMap file.
std::optional<CityPlan> load_unless_osm(const std::string& name_or_path,
                                        const LoadOptions& options) {
    const auto is_of_kind = [&](MapKind kind) {
        return !is_built_in_city(name_or_path) && map_kind_of(name_or_path) == kind;
    };
    const bool is_sumo = is_of_kind(MapKind::sumo_network);
    if (!is_sumo && !options.buildings.empty())
        throw InputError(
            fmt::format("{} has its own buildings. Leave out --buildings, or give a SUMO network.",
                        name_or_path));
    const auto keeping_side = [&](CityPlan plan) {
        if (options.box)
            throw InputError(fmt::format(
                "{} has no latitudes to crop by. Leave out --bbox, or give an OpenStreetMap file.",
                name_or_path));
        if (plan.roads.spells_out_turns() &&
            options.side.value_or(plan.roads.side) != plan.roads.side)
            throw InputError(fmt::format(
                "{} has its lanes laid out for the other side. Leave out --driving-side.",
                name_or_path));
        plan.roads.side = options.side.value_or(plan.roads.side);
        return plan;
    };
    if (std::optional<CityPlan> plan = built_in_city(name_or_path))
        return keeping_side(std::move(*plan));

    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(name_or_path, error);
    if (error)
        throw InputError(
            fmt::format("{} cannot be opened: {}. Give the path of a map, or a built-in city: "
                        "bahia, sierra, thesis, mine or grid:N.",
                        name_or_path, error.message()));
    if (size == 0)
        throw InputError(fmt::format("{} is empty. Download or export it again.", name_or_path));
    if (is_a_town(name_or_path))
        throw InputError(fmt::format(
            "{} is a town, and not a map. Open it as a Stage, or bake it into a .city file.",
            name_or_path));
    if (is_of_kind(MapKind::city)) return keeping_side(read_city_file(name_or_path));
    if (is_of_kind(MapKind::opendrive)) return keeping_side(import_opendrive(name_or_path));
    if (is_sumo) return keeping_side(import_sumo(name_or_path, options.buildings));
    if (!map_kind_of(name_or_path) && is_elevation_file(name_or_path) &&
        !has_ending(name_or_path, ".zip"))
        throw InputError(fmt::format(
            "{} is an elevation file. Give a map, and this file after --terrain.", name_or_path));
    return std::nullopt;
}

CityPlan load_as_mapped(const std::string& name_or_path, const LoadOptions& options) {
    if (std::optional<CityPlan> plan = load_unless_osm(name_or_path, options)) {
        add_terrain(*plan, options.terrain);
        plan->has_parked_cars = options.has_parked_cars;
        return std::move(*plan);
    }
    if (options.terrain.empty()) return import_osm(name_or_path, options);
    // GDAL starts while the plan is drawn up. Any earlier it would hold up the reader's threads,
    // and on another thread it would look the projections up twice.
    const OsmData data = read_osm(name_or_path, options);
    auto map = std::async(std::launch::async, [&] { return plan_of(data, name_or_path, options); });
    const std::vector<Raster> rasters = rasters_in(options.terrain);
    CityPlan plan = map.get();
    lay_on(plan, rasters);
    return plan;
}

}  // namespace

CityPlan load_plan(const std::string& name_or_path, const LoadOptions& options) {
    CityPlan plan = load_as_mapped(name_or_path, options);
    if (options.has_infill) fill_blocks(plan);
    return plan;
}

}  // namespace malecon
