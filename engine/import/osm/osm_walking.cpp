// By the wiki's "Street parking", "Key:cycleway", "Key:sidewalk" and "Key:crossing".
#include "osm_walking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "osm_access.hpp"
#include "osm_values.hpp"

namespace malecon {
namespace {

bool is_one_of(std::string_view value, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, value) > 0;
}

/// The key may name that side, both, or none.
std::string_view value_on(const Tags& tags, std::string_view key, std::string_view side,
                          std::string_view ending = {}) {
    for (const std::string_view named : {side, std::string_view(":both"), std::string_view()})
        if (const std::string_view value = tags[fmt::format("{}{}{}", key, named, ending)];
            !value.empty())
            return value;
    return {};
}

/// "parking:lane" is the older scheme. Bays that are mapped apart are taken to lie along the kerb.
Parking parking_on(const Tags& tags, std::string_view side) {
    std::string_view value = value_on(tags, "parking", side);
    if (value.empty()) value = value_on(tags, "parking:lane", side);
    for (const std::string_view said : {value, value_on(tags, "parking", side, ":restriction"),
                                        value_on(tags, "parking:condition", side)})
        if (is_one_of(said,
                      {"no", "none", "no_parking", "no_standing", "no_stopping", "fire_lane"}))
            return Parking::none;
    return value.empty() ? Parking::unknown : Parking::allowed;
}

/// A road's own pavements and crossings stand for those that are mapped beside and across it.
bool is_footway(const Tags& tags) {
    const bool is_for_walking =
        tags.is_any("highway", {"footway", "path", "pedestrian", "steps"}) ||
        (tags["highway"] == "cycleway" && tags.is_any("foot", {"yes", "designated"}));
    return is_for_walking && !tags.has("area") && !tags.is_any("foot", {"no", "private"}) &&
           (tags.has("foot") || !tags.is_any("access", {"no", "private"})) &&
           !tags.is_any("footway", {"sidewalk", "crossing", "traffic_island"});
}

bool is_marked(const Tags& crossing) {
    if (!crossing["crossing:markings"].empty() && crossing["crossing"] != "traffic_signals")
        return crossing.has("crossing:markings");
    return crossing.is_any("crossing", {"marked", "zebra", "uncontrolled", "traffic_signals"}) ||
           crossing["crossing_ref"] == "zebra";
}

}  // namespace

bool is_off_the_ground(const Tags& tags) {
    return tags.has("bridge") || is_tunnel(tags) || tags.has("indoor") ||
           !tags.is_any("layer", {"", "0"}) || !tags.is_any("level", {"", "0"});
}

std::array<Kerbside, 2> kerbsides_of(const Tags& tags) {
    std::array<Kerbside, 2> sides{};
    if (!tags.has_key_with("parking") && !tags.has_key_with("cycleway") &&
        !tags.has_key_with("sidewalk"))
        return sides;
    for (const std::size_t i : {0, 1}) {
        const std::string_view side = i == 0 ? ":right" : ":left";
        sides[i] = {parking_on(tags, side),
                    is_one_of(value_on(tags, "cycleway", side), {"lane", "track"}),
                    !is_one_of(value_on(tags, "sidewalk", side),
                               {"no", "none", i == 0 ? "left" : "right"})};
    }
    return sides;
}

std::optional<Attraction::Kind> attraction_of(const Tags& tags) {
    if (tags.is_any("railway", {"station", "halt", "subway_entrance"}) ||
        tags["public_transport"] == "station" || tags["amenity"] == "bus_station")
        return Attraction::Kind::station;
    if (tags.has("shop") || tags.is_any("amenity", {"cafe", "restaurant", "fast_food", "pub", "bar",
                                                    "pharmacy", "marketplace"}))
        return Attraction::Kind::shop;
    return std::nullopt;
}

void add_walking(const OsmData& data, CityPlan& plan, Warnings& warnings) {
    for (const auto& [id, node] : data.tagged_nodes) {
        if (const auto kind = attraction_of(node.tags))
            plan.attractions.push_back({node.position, *kind});
        if (node.tags.has("highway") && node.tags["crossing"] != "no" &&
            (node.tags["highway"] == "crossing" || node.tags.has("crossing")))
            plan.crossings.push_back({node.position, is_marked(node.tags)});
    }
    for (const auto& [id, way] : data.ways) {
        if (const auto kind = attraction_of(way.tags))
            for (const Line& line : data.lines_of(way))
                plan.attractions.push_back({bounds_of(line).centre(), *kind});
        if (!is_footway(way.tags)) continue;
        if (is_off_the_ground(way.tags)) {
            warnings.count("Footways on bridges, in tunnels or indoors, left out");
            continue;
        }
        const float width =
            parse_length(way.tags["width"]).value_or(way.tags["highway"] == "pedestrian" ? 5 : 2);
        for (Line& line : data.lines_of(way))
            plan.footways.push_back({std::move(line), std::clamp(width, 1.5f, widest_footway),
                                     way.tags["highway"] == "steps"});
    }
}

}  // namespace malecon
