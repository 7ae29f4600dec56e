#include "osm_style.hpp"

#include <algorithm>
#include <array>

#include "osm_lanes.hpp"
#include "osm_values.hpp"
#include "osm_walking.hpp"
#include "speed_zones.hpp"

namespace malecon {
namespace {

struct HighwayKind {
    std::string_view tag;
    RoadClass road_class;
    int one_way_lanes;
    float lane_width;
    float km_per_hour;
    float activity;
};

constexpr std::array<HighwayKind, 11> highway_kinds{{
    {"motorway", RoadClass::motorway, 2, 3.6f, 110, 1.5f},
    {"trunk", RoadClass::primary, 2, 3.4f, 70, 1.5f},
    {"primary", RoadClass::primary, 2, 3.2f, 50, 1.5f},
    {"secondary", RoadClass::secondary, 2, 3.2f, 50, 1.25f},
    {"tertiary", RoadClass::tertiary, 1, 3.1f, 50, 1},
    {"unclassified", RoadClass::residential, 1, 2.9f, 40, 0.75f},
    {"residential", RoadClass::residential, 1, 2.9f, 30, 0.75f},
    {"road", RoadClass::residential, 1, 2.9f, 30, 0.75f},
    {"busway", RoadClass::tertiary, 1, 3.2f, 50, 1},
    {"living_street", RoadClass::service, 1, 2.7f, 20, 0.5f},
    {"service", RoadClass::service, 1, 2.7f, 20, 0.5f},
}};

const HighwayKind* kind_of(const Tags& tags) {
    std::string_view highway = tags["highway"];
    if (highway.ends_with("_link")) highway.remove_suffix(std::string_view("_link").size());
    const auto* kind = std::ranges::find(highway_kinds, highway, &HighwayKind::tag);
    return kind == highway_kinds.end() || tags.has("area") ? nullptr : kind;
}

/// 1 along the way, -1 against it, 0 for both directions. A reversible road stays as it is drawn.
int direction_of(const Tags& tags) {
    if (tags.is_any("oneway", {"-1", "reverse"})) return -1;
    if (tags.is_any("oneway", {"no", "false", "0", "alternating"})) return 0;
    if (tags.is_any("oneway", {"yes", "true", "1", "reversible"})) return 1;
    return tags.is_any("junction", {"roundabout", "circular"}) || tags["highway"] == "motorway" ? 1
                                                                                                : 0;
}

std::optional<float> limit_of(const Tags& tags, std::string_view direction) {
    for (const std::string& key :
         {std::string("maxspeed").append(direction), std::string("maxspeed")})
        if (const std::optional<float> limit = parse_speed(tags[key])) return limit;
    for (const std::string_view key :
         {"zone:maxspeed", "maxspeed:type", "source:maxspeed", "zone:traffic"})
        if (const std::optional<float> limit = speed_in_zone(tags[key])) return limit;
    return std::nullopt;
}

Paving paving_of(const Tags& tags) {
    if (tags.is_any("surface", {"ice", "snow"})) return Paving::ice;
    if (tags.is_any("surface",
                    {"sett", "cobblestone", "unhewn_cobblestone", "cobblestone:flattened"}))
        return Paving::cobbles;
    return tags.is_any("surface", {"unpaved", "compacted", "gravel", "fine_gravel", "pebblestone",
                                   "ground", "dirt", "earth", "sand", "grass"})
               ? Paving::gravel
               : Paving::asphalt;
}

void warn_of_unused(const Tags& tags, Warnings& warnings) {
    if (tags["oneway"] == "reversible")
        warnings.count("Reversible roads, driven only the way that they are drawn");
    if (tags.has_key_with(":conditional"))
        warnings.count("Roads with rules for certain times, which are left out");
    if (tags.has_key_with("maxspeed:lanes"))
        warnings.count("Roads with limits by lane, which are left out");
    if (tags.has_key_with("change:lanes"))
        warnings.count("Roads with rules on changing lane, which are left out");
    if (tags.has("maxweight") || tags.has("maxlength") || tags["hgv"] == "no")
        warnings.count("Roads with rules for lorries, which are left out");
}

}  // namespace

bool is_road(const Tags& tags) { return kind_of(tags) != nullptr; }

WayStyle style_of(const Tags& tags, DrivingSide side, Warnings& warnings) {
    const HighwayKind& kind = *kind_of(tags);
    const int direction = direction_of(tags);
    Road road{.lane_width = kind.lane_width,
              .road_class = kind.road_class,
              .is_roundabout = tags.is_any("junction", {"roundabout", "circular"}),
              .name = std::string(tags["name"]),
              .paving = paving_of(tags),
              .kerbsides = kerbsides_of(tags)};
    if (direction < 0) std::ranges::reverse(road.kerbsides);
    const bool is_narrow = road.is_roundabout || tags["highway"].ends_with("_link");
    const Directions ways{direction < 0 ? ":backward" : ":forward",
                          direction < 0 ? ":forward" : ":backward", direction != 0};
    read_lanes(tags, ways, is_narrow ? 1 : kind.one_way_lanes, side, road, warnings);
    if (road.lane_count() == 1) road.lane_width += 0.7f;

    const float usual = kind.km_per_hour * kilometres_per_hour;
    const std::optional<float> limit = limit_of(tags, ways.forward);
    if (!limit) warnings.count("Roads with no usable speed limit, given that of their class");
    road.speed_limit = limit.value_or(usual);
    if (const float back = limit_of(tags, ways.backward).value_or(usual);
        road.lanes_backward > 0 && back != road.speed_limit)
        road.speed_limit_backward = back;
    constexpr float fastest_in_town = 65 * kilometres_per_hour;
    road.is_rural = limit > fastest_in_town && road.road_class != RoadClass::motorway &&
                    !tags.has("lit") &&
                    !tags.is_any("sidewalk", {"both", "left", "right", "yes", "separate"});
    warn_of_unused(tags, warnings);
    return {std::move(road), kind.activity, direction < 0};
}

}  // namespace malecon
