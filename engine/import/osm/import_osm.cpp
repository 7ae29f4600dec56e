#include <malecon/import/load.hpp>
#include <malecon/traffic/random.hpp>

#include <algorithm>

#include "osm_data.hpp"
#include "osm_values.hpp"

namespace malecon {
namespace {

std::optional<Cover> cover_of(const Tags& tags) {
    if (tags.has("building") || tags["location"] == "underground" || tags.has("tunnel"))
        return std::nullopt;
    if (tags["natural"] == "water" || tags["waterway"] == "riverbank") return Cover::water;
    if (tags.is_any("leisure", {"park", "garden", "pitch"}) ||
        tags.is_any("natural", {"wood", "scrub", "grassland"}) ||
        tags.is_any("landuse", {"grass", "forest", "meadow", "cemetery", "village_green",
                                "recreation_ground", "farmland"}))
        return Cover::park;
    if (tags["place"] == "square" || (tags["highway"] == "pedestrian" && tags.has("area")))
        return Cover::square;
    return std::nullopt;
}

void add_points(const OsmData& data, CityPlan& plan) {
    for (const auto& [id, node] : data.tagged_nodes) {
        if (node.tags["highway"] == "traffic_signals") plan.roads.signals.push_back(node.position);
        if (node.tags["natural"] != "tree") continue;
        const float height =
            parse_length(node.tags["height"]).value_or(Random(id).between(7.5f, 11));
        constexpr float lowest = 7;  // metres, at which a crown clears the cars
        constexpr float highest = 25;
        plan.trees.push_back({node.position, std::clamp(height, lowest, highest)});
    }
}

}  // namespace

std::vector<Area> areas_of(const OsmData& data) {
    std::vector<Area> areas;
    data.for_each_area([](const Tags& tags) { return cover_of(tags).has_value(); },
                       [&](const Tags& tags, const OsmData::Outline& outline) {
                           for (Polygon& shape : outline.region.polygons())
                               areas.push_back({std::move(shape), *cover_of(tags)});
                       });
    return areas;
}

CityPlan import_osm(const std::filesystem::path& path, const LoadOptions& options) {
    const OsmData data = read_osm(path, options.box);
    Warnings warnings;
    CityPlan plan;
    plan.name = path.string();
    plan.credit = osm_credit;
    plan.georeference = data.georeference;
    plan.roads = roads_of(data, warnings);
    plan.buildings = buildings_of(data, warnings);
    plan.areas = areas_of(data);
    add_points(data, plan);

    const std::optional<DrivingSide> side =
        options.side ? options.side : driving_side_of(data, plan.roads);
    plan.roads.side = side.value_or(DrivingSide::right);
    if (!side)
        plan.warnings.emplace_back(
            "Nothing shows which side of the road traffic keeps to, so it keeps right. Use "
            "--driving-side to say.");
    warnings.append_to(plan.warnings);
    return plan;
}

}  // namespace malecon
