#include <fmt/format.h>
#include <malecon/import/load.hpp>

#include <algorithm>
#include <sstream>

#include "base/refusal.hpp"
#include "osm_data.hpp"
#include "osm_scenery.hpp"
#include "osm_shores.hpp"
#include "osm_walking.hpp"

namespace malecon {
namespace {

std::optional<Cover> cover_of(const Tags& tags) {
    if (tags.has("building") || tags.is_any("location", {"underground", "indoor"}) ||
        tags.has("indoor") || tags.has("tunnel"))
        return std::nullopt;
    if (tags["natural"] == "water" || tags["waterway"] == "riverbank") return Cover::water;
    if (tags["natural"] == "wood" || tags["landuse"] == "forest") return Cover::wood;
    if (tags.is_any("landuse", {"farmland", "vineyard", "orchard"})) return Cover::field;
    if (tags.is_any("natural", {"sand", "beach", "dune"})) return Cover::sand;
    if (tags.is_any("natural", {"bare_rock", "scree", "shingle"}) || tags["landuse"] == "quarry")
        return Cover::rock;
    if (tags.is_any("leisure", {"park", "garden", "pitch"}) ||
        tags.is_any("natural", {"scrub", "grassland", "heath"}) ||
        tags.is_any("landuse",
                    {"grass", "meadow", "cemetery", "village_green", "recreation_ground"}))
        return Cover::park;
    if (tags["place"] == "square" || (tags["highway"] == "pedestrian" && tags.has("area")))
        return Cover::square;
    if (tags["amenity"] == "parking" && tags.is_any("parking", {"", "surface"}) &&
        !is_off_the_ground(tags))
        return Cover::car_park;
    return std::nullopt;
}

/// On one line.
std::string words_of(const std::string& text) {
    std::istringstream stream(text);
    std::string words;
    for (std::string word; stream >> word;) words.append(words.empty() ? "" : " ").append(word);
    return words;
}

}  // namespace

std::vector<Area> areas_of(const OsmData& data) {
    std::vector<Area> areas;
    data.for_each_area([](const Tags& tags) { return cover_of(tags).has_value(); },
                       [&](const Tags& tags, const OsmData::Outline& outline) {
                           const Cover cover = *cover_of(tags);
                           const bool is_cut = cover == Cover::water && !outline.fragments.empty();
                           for (Polygon& shape : is_cut ? closed_along_edge(data, outline.fragments)
                                                        : outline.region.polygons())
                               areas.push_back({std::move(shape), cover});
                       });
    for (Polygon& shape : sea_of(data)) areas.push_back({std::move(shape), Cover::sea});
    return areas;
}

CityPlan plan_of(const OsmData& data, const std::filesystem::path& path,
                 const LoadOptions& options) {
    Warnings warnings;
    CityPlan plan;
    plan.name = path.string();
    plan.credit = osm_credit;
    plan.georeference = data.georeference;
    std::optional<DrivingSide> side = options.side;
    plan.roads = roads_of(data, side, warnings);
    if (const std::string remark = words_of(data.remark); !remark.empty()) {
        const std::string cause =
            fmt::format(R"(may be incomplete, since the server remarked: "{}")", remark);
        if (plan.roads.roads.empty()) refuse_file(path, cause, "Download a smaller area");
        plan.warnings.push_back(fmt::format("The download {}", cause));
    }
    plan.buildings = buildings_of(data, warnings);
    plan.areas = areas_of(data);
    add_scenery(data, plan, warnings);
    add_walking(data, plan, warnings);
    plan.has_parked_cars = options.has_parked_cars;

    if (!side)
        plan.warnings.emplace_back(
            "Nothing shows which side of the road traffic keeps to, so it keeps right. Use "
            "--driving-side to say.");
    warnings.append_to(plan.warnings);
    return plan;
}

CityPlan import_osm(const std::filesystem::path& path, const LoadOptions& options) {
    return plan_of(read_osm(path, options), path, options);
}

}  // namespace malecon
