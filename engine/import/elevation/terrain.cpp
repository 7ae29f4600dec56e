#include "terrain.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <set>

#include "city/ground/samples.hpp"
#include "city/ground/waters.hpp"
#include "voids.hpp"

namespace malecon {
namespace {

std::string words_for(const GeoBox& box) {
    return fmt::format("longitudes {:.3f} to {:.3f} and latitudes {:.3f} to {:.3f}", box.west,
                       box.east, box.south, box.north);
}

/// Where a map's roads are, in degrees east and north.
class MapPlaces {
public:
    explicit MapPlaces(const CityPlan& plan) {
        constexpr std::size_t enough = 2000;
        std::vector<glm::vec2> points;
        for (const Road& road : plan.roads.roads)
            points.insert(points.end(), road.centre.begin(), road.centre.end());
        for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / enough)
            places_.push_back(to_degrees(*plan.georeference, points[i]));
    }

    void drop_those_in(const Raster& raster) {
        std::erase_if(places_, [&](glm::dvec2 place) { return raster.reaches(place); });
    }
    std::size_t size() const { return places_.size(); }

    GeoBox extent() const {
        Rect all;
        for (const glm::dvec2 place : places_) all.add(glm::vec2(place));
        return {all.min.x, all.min.y, all.max.x, all.max.y};
    }

    /// The names of the SRTM tiles that hold them.
    std::string tiles() const {
        std::set<std::string> names;
        for (const glm::dvec2 place : places_) {
            const glm::ivec2 corner = glm::floor(place);
            names.insert(fmt::format("{}{:02}{}{:03}", corner.y < 0 ? 'S' : 'N', std::abs(corner.y),
                                     corner.x < 0 ? 'W' : 'E', std::abs(corner.x)));
        }
        return fmt::format("tile{} {}", names.size() > 1 ? "s" : "", fmt::join(names, " and "));
    }

private:
    std::vector<glm::dvec2> places_;
};

void check_coverage(CityPlan& plan, std::span<const Raster> rasters) {
    const MapPlaces all(plan);
    MapPlaces left = all;
    std::vector<std::string> extents;
    for (const Raster& raster : rasters) {
        left.drop_those_in(raster);
        extents.push_back(
            fmt::format("{} covers {}", raster.file().string(), words_for(raster.extent())));
    }
    if (left.size() == all.size())
        throw InputError(fmt::format("{}, which misses {}, at {}. Get the SRTM {}.",
                                     fmt::join(extents, ", and "), plan.name,
                                     words_for(all.extent()), all.tiles()));
    if (left.size() > 0)
        plan.warnings.push_back(
            fmt::format("The elevation covers only part of the map: {}% of the roads lie "
                        "outside it, where the "
                        "ground is extended smoothly. The SRTM {} would cover them.",
                        (100 * left.size() + all.size() - 1) / all.size(), left.tiles()));
}

/// Files give the sea a height of about 0, or none. It is all that lies below 0, so it is deepened.
void sink_the_sea(HeightField& field, std::span<const Area> areas) {
    constexpr float awash = 0.5f;  // metres
    if (std::ranges::count(areas, Cover::sea, &Area::cover) == 0) return;
    for (float& height : field.heights)
        if (height <= awash) height = -water_depth;
    for (const Area& area : areas)
        if (area.cover == Cover::sea)
            for_each_sample_in(field, area.shape, [&](Cell at) {
                if (std::isnan(field[at])) field[at] = -water_depth;
            });
}

HeightField survey(const CityPlan& plan, std::span<const Raster> rasters, const Rect& area,
                   float spacing) {
    const Grid squares = Grid::covering(area, spacing);
    HeightField field{squares.origin, spacing, squares.size + 1, {}};
    field.heights.assign(static_cast<std::size_t>(field.size.x) * field.size.y,
                         std::numeric_limits<float>::quiet_NaN());
    for (const Raster& raster : rasters) raster.fill(field, *plan.georeference);
    return field;
}

bool is_all_void(const HeightField& field) {
    return std::ranges::all_of(field.heights, [](float height) { return std::isnan(height); });
}

}  // namespace

void lay_on(CityPlan& plan, std::span<const Raster> rasters) {
    constexpr float near_margin = 1600;    // metres around the roads, which are surveyed finely
    constexpr float widest_fine = 20'000;  // metres; a wider map is surveyed half as finely
    constexpr float far_spacing = 160;
    constexpr float precision = 1.0f / 16;  // metres, which lets the heights be compressed
    if (rasters.empty()) return;
    if (!plan.georeference)
        throw InputError(fmt::format(
            "{} has no latitudes, so no elevation file can be laid under it. Leave out --terrain.",
            plan.name));
    Rect roads;
    for (const Road& road : plan.roads.roads)
        for (const glm::vec2 point : road.centre) roads.add(point);
    const float across = std::max(roads.size().x, roads.size().y);
    if (roads.empty() || across > widest_city) return;  // building the city says what is wrong

    check_coverage(plan, rasters);
    HeightField near = survey(plan, rasters, roads.grown(near_margin),
                              Ground::cell_size * (across > widest_fine ? 2.0f : 1.0f));
    if (is_all_void(near))
        throw InputError(fmt::format("{} has only voids under {}. Get the SRTM {}.",
                                     rasters.front().file().string(), plan.name,
                                     MapPlaces(plan).tiles()));
    HeightField far = survey(plan, rasters, roads.grown(farthest_horizon), far_spacing);
    plan.ground = {std::move(near), std::move(far)};
    if (is_all_void(plan.ground.back())) plan.ground.pop_back();
    tbb::parallel_for_each(plan.ground, [&](HeightField& field) {
        sink_the_sea(field, plan.areas);
        fill_voids(field);
        for (float& height : field.heights) height = std::round(height / precision) * precision;
    });
}

std::vector<Raster> rasters_in(std::span<const std::filesystem::path> files) {
    std::vector<Raster> rasters;
    for (const std::filesystem::path& file : files)
        std::ranges::move(Raster::all_in(file), std::back_inserter(rasters));
    return rasters;
}

void add_terrain(CityPlan& plan, std::span<const std::filesystem::path> files) {
    lay_on(plan, rasters_in(files));
}

}  // namespace malecon
