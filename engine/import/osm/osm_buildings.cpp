// Outlines and their parts (OpenStreetMap's "Simple 3D Buildings") to solids.
#include <malecon/culling/grid.hpp>

#include <algorithm>
#include <bit>

#include "city/city.hpp"
#include "city/objects/roofs.hpp"
#include "osm_looks.hpp"
#include "osm_values.hpp"

namespace malecon {
namespace {

using malecon::area_of;
using malecon::area_shared;

constexpr float tallest = 1000;             // metres; more is a slip of the keyboard
constexpr float canopy_thickness = 0.5f;    // metres
constexpr float smallest_footprint = 0.5f;  // square metres

struct Shape {
    std::vector<Solid> solids;
    const Tags& tags;
    bool has_height = false;
};

std::optional<float> height_from(const Tags& tags, std::string_view metres_key,
                                 std::string_view levels_key, Warnings& warnings) {
    const std::optional<float> metres = parse_length(tags[metres_key]);
    if (metres && *metres <= tallest) return metres;
    if (!tags[metres_key].empty()) warnings.count("Heights that make no sense, ignored");
    const std::optional<float> levels = parse_number(tags[levels_key]);
    if (levels && *levels * mapped_storey <= tallest) return *levels * mapped_storey;
    return std::nullopt;
}

/// Of the top. Mappers write 0 where they do not know it.
float given_height(const Tags& tags, Warnings& warnings) {
    const float metres = height_from(tags, "height", "building:levels", warnings).value_or(0);
    return metres > 0 ? metres : height_from(tags, "", "building:levels", warnings).value_or(0);
}

/// `height` is what the tags give it above the ground.
bool is_underground(const Tags& tags, float height) {
    if (tags["location"] == "underground") return true;
    const bool has_only_cellars = parse_number(tags["building:levels"]) == 0 &&
                                  parse_number(tags["building:levels:underground"]) > 0 &&
                                  parse_number(tags["roof:levels"]).value_or(0) == 0;
    return height == 0 &&
           (tags["layer"].starts_with('-') || tags["parking"] == "underground" || has_only_cellars);
}

bool is_canopy(const Tags& tags) {
    return tags.is_any("building", {"roof", "carport"}) || tags["building:part"] == "roof";
}

float guess_height(const Tags& tags, float area, Random& random) {
    if (is_canopy(tags)) return 5.5f;
    if (area < 25 ||
        tags.is_any("building", {"garage", "garages", "shed", "hut", "kiosk", "service"}))
        return 3.2f;
    const bool is_house =
        tags.is_any("building", {"house", "detached", "semidetached_house", "bungalow"});
    return 1 + mapped_storey *
                   static_cast<float>(is_house ? 2 : (area < 250 ? 2 : 3) + random.below(3));
}

/// Where a file is cut through a building, the walls that it holds stand alone: closing the outline
/// would invent one.
Region walls_along(std::span<const Line> fragments) {
    constexpr float half_thickness = 0.2f;  // metres
    std::vector<Region> walls;
    for (const Line& line : fragments)
        walls.push_back(Region::along(line, half_thickness, Region::Corners::mitred));
    return Region::union_of(std::move(walls));
}

std::vector<Shape> shapes_of(const OsmData& data, bool parts, Warnings& warnings) {
    std::vector<Shape> shapes;
    const auto wanted = [&](const Tags& tags) {
        return parts ? tags.has("building:part") && !tags.has("building") : tags.has("building");
    };
    data.for_each_area(wanted, [&](const Tags& tags, const OsmData::Outline& outline) {
        const float given = given_height(tags, warnings);
        if (is_underground(tags, given)) return warnings.count("Underground buildings, left out");
        const Region walls = parts || is_canopy(tags) ? Region() : walls_along(outline.fragments);
        const Region& region = walls.empty() ? outline.region : walls;
        if (region.area() < smallest_footprint)
            return warnings.count(
                "Building outlines that are incomplete or have no area, left out");

        if (!walls.empty())
            warnings.count(
                "Buildings that name nodes not in the file, built as the walls that it holds");
        constexpr float usual_area = 200;  // square metres

        Random random(shapes.size());
        float base = height_from(tags, "min_height", "building:min_level", warnings).value_or(0);
        const float top =
            given > base
                ? given
                : base + guess_height(tags, walls.empty() ? region.area() : usual_area, random);
        if (is_canopy(tags) && base == 0) base = std::max(top - canopy_thickness, top / 2);
        Shape shape{{}, tags, given > 0};
        for (Polygon& polygon : region.polygons())
            if (area_of(polygon) >= smallest_footprint / 2) {
                Mapped mapped = looks_of(tags, polygon, warnings);
                if (parse_length(tags["height"]) == top) mapped.height = Mapped::Height::with_roof;
                if (given == 0 && base == 0) mapped.height = Mapped::Height::guessed;
                if (!walls.empty()) mapped.roof_shape = RoofShape::flat;
                shape.solids.push_back(
                    {.footprint = std::move(polygon), .base = base, .top = top, .mapped = mapped});
            }
        if (!shape.solids.empty()) shapes.push_back(std::move(shape));
    });
    return shapes;
}

Region region_of(std::span<const Solid> solids) {
    if (solids.size() == 1) return Region(solids.front().footprint);
    std::vector<Region> regions;
    for (const Solid& solid : solids) regions.emplace_back(solid.footprint);
    return Region::union_of(std::move(regions));
}

float area_of(std::span<const Solid> solids) {
    float area = 0;
    for (const Solid& solid : solids) area += area_of(solid.footprint);
    return area;
}

/// Ground counts once for each pair that shares it.
float area_shared(std::span<const Solid> some, std::span<const Solid> others) {
    float area = 0;
    for (const Solid& solid : some)
        for (const Solid& other : others) area += area_shared(solid.footprint, other.footprint);
    return area;
}

/// True proves that `parts` leave less than the smallest footprint of `outline` bare.
bool cover(std::span<const Solid> parts, std::span<const Solid> outline) {
    float covered = area_shared(parts, outline);
    for (std::size_t i = 1; i < parts.size(); ++i)
        covered -= area_shared(parts.first(i), parts.subspan(i, 1));
    return area_of(outline) - covered < smallest_footprint / 2;
}

Rect bounds_of(const Shape& shape) {
    Rect bounds;
    for (const Solid& solid : shape.solids) bounds.add(bounds_of(solid.footprint));
    return bounds;
}

void inherit(Mapped& part, const Mapped& whole, bool has_height) {
    if (!has_height) part.height = whole.height;
    if (!part.colour && !part.masonry) part.colour = whole.colour;
    if (!part.masonry) part.masonry = whole.masonry;
    if (!part.roof_colour) part.roof_colour = whole.roof_colour;
}

/// For each outline, the parts that lie mostly within it; and last, those within none.
std::vector<std::vector<Solid>> parts_by_outline(std::span<const Shape> outlines,
                                                 std::span<const Shape> parts) {
    std::vector<std::vector<Solid>> owned(outlines.size() + 1);
    std::vector<Rect> bounds;
    Rect extent = Rect::around({}, 0);
    for (const Shape& outline : outlines) extent.add(bounds.emplace_back(bounds_of(outline)));
    const float cell_size =
        std::max({grid_cell_size, extent.size().x / 1000, extent.size().y / 1000});
    const RectIndex index(Grid::covering(extent, cell_size), std::move(bounds));

    for (const Shape& part : parts) {
        std::size_t owner = outlines.size();
        float most_shared = area_of(part.solids) / 2;
        index.for_each_in(bounds_of(part), [&](std::uint32_t outline) {
            constexpr float clearly = 1.0001f;  // so that rounding breaks no tie
            const float shared = area_shared(part.solids, outlines[outline].solids);
            if (shared <= most_shared * clearly) return;
            owner = outline;
            most_shared = shared;
        });
        for (Solid solid : part.solids) {
            if (!part.has_height && owner < outlines.size())
                solid.top =
                    std::max(outlines[owner].solids.front().top, solid.base + mapped_storey);
            if (owner < outlines.size())
                inherit(solid.mapped, outlines[owner].solids.front().mapped, part.has_height);
            owned[owner].push_back(std::move(solid));
        }
    }
    return owned;
}

/// Parts stand in for their outline. What they leave uncovered is as tall as the outline, unless a
/// part already accounts for that height: then it is as tall as the lowest part.
std::vector<Solid> solids_of(const Shape& outline, std::vector<Solid> parts) {
    if (parts.empty()) return outline.solids;
    const Solid& whole = outline.solids.front();
    const bool parts_reach_top = std::ranges::max(parts, {}, &Solid::top).top >= 0.9f * whole.top;
    const float top = parts_reach_top
                          ? std::min(whole.top, std::ranges::min(parts, {}, &Solid::top).top)
                          : whole.top;

    // Parts that start in the air need the outline beneath them, unless it is a canopy itself.
    std::vector<Solid> grounded;
    std::ranges::copy_if(parts, std::back_inserter(grounded),
                         [&](const Solid& part) { return part.base <= whole.base; });
    const float lowest_base = std::ranges::min(parts, {}, &Solid::base).base;
    const float rest_top = grounded.empty() && parts_reach_top ? lowest_base : top;
    if (rest_top <= whole.base || cover(grounded, outline.solids)) return parts;
    for (Polygon& rest : (region_of(outline.solids) - region_of(grounded)).polygons())
        if (area_of(rest) >= smallest_footprint) {
            parts.push_back({std::move(rest), whole.base, rest_top});
            inherit(parts.back().mapped, whole.mapped, true);
        }
    return parts;
}

/// How many outlines have a corner at each place.
class Corners {
public:
    explicit Corners(std::span<const Shape> outlines) {
        for (const Shape& outline : outlines)
            for (const glm::vec2 corner : outline.solids.front().footprint.rings.front())
                ++counts_[key_of(corner)];
    }
    bool is_attached(const Shape& outline) const {
        return std::ranges::count_if(
                   outline.solids.front().footprint.rings.front(),
                   [&](glm::vec2 corner) { return counts_.at(key_of(corner)) > 1; }) > 1;
    }

private:
    static std::uint64_t key_of(glm::vec2 corner) {
        return std::bit_cast<std::uint64_t>(std::array{corner.x, corner.y});
    }

    std::unordered_map<std::uint64_t, int> counts_;
};

BuildingKind likely_kind(const Shape& outline, float height, bool is_attached) {
    const float area = area_of(outline.solids.front().footprint);
    if (const std::optional<BuildingKind> kind = building_kind_of(outline.tags)) return *kind;
    if (area < 25 || height < 4) return BuildingKind::shed;
    if (height > (outline.tags["building"] == "commercial" ? 24.0f : 60.0f))
        return BuildingKind::office;
    if (!is_attached && area < 220 && (!outline.has_height || height < 11))
        return BuildingKind::house;
    return area < 260 && height < 24 ? BuildingKind::terrace : BuildingKind::flats;
}

/// As it looks until it is given a style.
Building dressed(std::vector<Solid> solids, const Tags& tags, Random random) {
    constexpr std::array masonry{0xb5745aU, 0xa2654fU, 0xd9c7a5U, 0xe6dcc6U, 0xc79a72U,
                                 0xcfc6b8U, 0xdfc08eU, 0xb9ada0U, 0xe3cdb4U};
    constexpr std::array concrete{0xd8d4caU, 0xbfc3c6U, 0xd6c8b0U, 0xa9b3baU, 0xc4b09aU};
    const float height = std::ranges::max(solids, {}, &Solid::top).top;
    Facade facade = random.chance(height < 16 ? 0.3f : 0.1f) ? Facade::colonial : Facade::terrace;
    if (height > 24 && random.chance(height / 110))
        facade = random.chance(0.5f) ? Facade::glass : Facade::modern;
    if (tags["building:material"] == "glass") facade = Facade::glass;
    if (height < 4) facade = Facade::blank;
    const bool is_modern = facade == Facade::glass || facade == Facade::modern;
    const Colour usual = Colour::hex(is_modern ? random.one_of(concrete) : random.one_of(masonry));
    for (Solid& solid : solids) {
        const Mapped& mapped = solid.mapped;
        put_roof(
            solid,
            mapped.roof_shape.value_or(mapped.roof_height ? RoofShape::hipped : RoofShape::flat),
            Design().pitch);
        solid.colour = mapped.colour;
        solid.roof.colour = mapped.roof_colour;
    }
    return {std::move(solids), parse_colour(tags["building:colour"]).value_or(usual), facade};
}

}  // namespace

std::vector<Building> buildings_of(const OsmData& data, Warnings& warnings) {
    const std::vector<Shape> outlines = shapes_of(data, false, warnings);
    std::vector<std::vector<Solid>> parts =
        parts_by_outline(outlines, shapes_of(data, true, warnings));

    const Corners corners(outlines);
    std::vector<Building> buildings;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        if (!outlines[i].has_height && parts[i].empty())
            warnings.count("Buildings with no height, given one by their kind and size");
        buildings.push_back(
            dressed(solids_of(outlines[i], std::move(parts[i])), outlines[i].tags, Random(i, 1)));
        buildings.back().kind =
            likely_kind(outlines[i], std::ranges::max(buildings.back().solids, {}, &Solid::top).top,
                        corners.is_attached(outlines[i]));
    }
    for (Solid& stray : parts.back()) {
        buildings.push_back(dressed({std::move(stray)}, {}, Random(buildings.size(), 1)));
        buildings.back().is_counted = false;
    }
    return buildings;
}

}  // namespace malecon
