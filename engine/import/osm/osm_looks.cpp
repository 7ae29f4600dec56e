// By the wiki's "Simple 3D Buildings", "Key:roof:shape" and "Key:building".
#include "osm_looks.hpp"

#include <algorithm>
#include <numbers>

#include "city/objects/roofs.hpp"
#include "osm_values.hpp"

namespace malecon {
namespace {

template <class Value>
using Meanings = std::initializer_list<std::pair<Value, std::initializer_list<std::string_view>>>;

template <class Value>
std::optional<Value> meaning_of(const Tags& tags, std::string_view key, Meanings<Value> meanings) {
    for (const auto& [value, words] : meanings)
        if (tags.is_any(key, words)) return value;
    return std::nullopt;
}

std::optional<RoofShape> roof_shape_of(const Tags& tags) {
    using enum RoofShape;
    return meaning_of<RoofShape>(
        tags, "roof:shape",
        {{flat, {"flat"}},
         {gabled,
          {"gabled", "pitched", "saltbox", "double_saltbox", "crosspitched",
           "gabled_height_moved"}},
         {hipped,
          {"hipped", "half-hipped", "side_hipped", "hipped-and-gabled", "quadruple_saltbox"}},
         {pyramidal, {"pyramidal"}},
         {skillion, {"skillion", "lean_to", "shed"}},
         {mansard, {"mansard"}},
         {dome, {"dome"}},
         {spire, {"spire", "cone", "conical"}},
         {onion, {"onion"}},
         {round, {"round", "gambrel"}}});
}

std::optional<Masonry> masonry_of(const Tags& tags, std::string_view key) {
    using enum Masonry;
    return meaning_of<Masonry>(
        tags, key,
        {{render, {"plaster", "stucco", "render", "adobe"}},
         {brick, {"brick", "bricks"}},
         {stone, {"stone", "sandstone", "limestone", "granite", "marble", "masonry"}},
         {tiles, {"tiles"}},
         {planks, {"wood", "bamboo", "vinyl"}},
         {concrete, {"concrete", "reinforced_concrete", "cement_block"}},
         {metal, {"metal", "metal_plates", "steel", "tin", "copper"}},
         {timber_frame, {"timber_framing"}},
         {glass, {"glass", "mirror"}}});
}

std::optional<Colour> roof_colour_of(const Tags& tags) {
    if (const std::optional<Colour> colour = parse_colour(tags["roof:colour"])) return colour;
    return meaning_of<Colour>(
        tags, "roof:material",
        {{Colour::hex(0xb8613f), {"roof_tiles", "tile", "tiles", "brick"}},
         {Colour::hex(0x565c66), {"slate", "tar_paper", "asphalt", "asphalt_shingle", "eternit"}},
         {Colour::hex(0x6fae9b), {"copper"}},
         {Colour::hex(0xa3abb1),
          {"metal", "metal_sheet", "tin", "zinc", "lead", "stainless_steel"}},
         {Colour::hex(0x8fb0c4), {"glass", "acrylic_glass"}},
         {Colour::hex(0xb0aca2), {"concrete", "stone", "gravel"}},
         {Colour::hex(0x7a9c52), {"grass", "plants"}},
         {Colour::hex(0x9c8258), {"thatch", "wood"}}});
}

/// A map gives it in degrees clockwise from north, or as a point of the compass.
std::optional<float> roof_facing_of(const Tags& tags, const Polygon& footprint) {
    constexpr std::array<std::string_view, 16> points{"N",  "NNE", "NE", "ENE", "E",  "ESE",
                                                      "SE", "SSE", "S",  "SSW", "SW", "WSW",
                                                      "W",  "WNW", "NW", "NNW"};
    constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
    std::optional<float> degrees = parse_number(tags["roof:direction"]);
    if (const auto* point = std::ranges::find(points, tags["roof:direction"]);
        point != points.end())
        degrees = 22.5f * static_cast<float>(point - points.begin());
    if (degrees) return quarter_turn * (1 - *degrees / 90);
    if (tags["roof:orientation"] == "across") return RoofFrame(footprint).facing() + quarter_turn;
    return std::nullopt;
}

std::optional<float> roof_height_of(const Tags& tags) {
    constexpr float highest = 200;  // metres
    std::optional<float> metres = parse_length(tags["roof:height"]);
    if (const std::optional<float> levels = parse_number(tags["roof:levels"]); levels && !metres)
        metres = *levels * mapped_storey;
    return metres > 0 && metres <= highest ? metres : std::nullopt;
}

}  // namespace

Mapped looks_of(const Tags& tags, const Polygon& footprint, Warnings& warnings) {
    Mapped mapped{
        .colour = parse_colour(tags["building:colour"]),
        .masonry = masonry_of(
            tags, tags.has("building:material") ? "building:material" : "building:facade:material"),
        .roof_shape = roof_shape_of(tags),
        .roof_height = roof_height_of(tags),
        .roof_facing = roof_facing_of(tags, footprint),
        .roof_colour = roof_colour_of(tags)};
    if (tags.has("roof:shape") && !mapped.roof_shape)
        warnings.count("Roofs of other shapes, given a likely one");
    if (tags.has("building:colour") && !mapped.colour)
        warnings.count("Buildings of unknown colours, given a likely one");
    return mapped;
}

std::optional<BuildingKind> building_kind_of(const Tags& tags) {
    using enum BuildingKind;
    if (tags["amenity"] == "place_of_worship" || tags["building"] == "religious")
        return meaning_of<BuildingKind>(
                   tags, "religion",
                   {{mosque, {"muslim"}},
                    {temple, {"buddhist", "hindu", "shinto", "taoist", "sikh", "jain"}}})
            .value_or(church);
    if (tags["man_made"] == "campanile" || tags["tower:type"] == "bell_tower") return church;
    if (tags.is_any("amenity", {"school", "college", "university", "kindergarten"})) return school;
    if (tags["railway"] == "station" || tags["public_transport"] == "station") return station;
    return meaning_of<BuildingKind>(
        tags, "building",
        {{house, {"house", "detached", "bungalow", "semidetached_house", "villa", "farm", "cabin"}},
         {terrace, {"terrace"}},
         {flats, {"apartments", "dormitory", "hotel"}},
         {office, {"office", "offices"}},
         {church,
          {"church", "cathedral", "chapel", "synagogue", "monastery", "basilica", "bell_tower"}},
         {temple, {"temple", "shrine", "pagoda"}},
         {mosque, {"mosque"}},
         {station, {"train_station", "transportation"}},
         {shed,
          {"shed", "garage", "garages", "hut", "kiosk", "service", "roof", "carport", "barn",
           "farm_auxiliary", "greenhouse", "industrial", "warehouse", "hangar"}},
         {school, {"school", "college", "university", "kindergarten"}}});
}

}  // namespace malecon
