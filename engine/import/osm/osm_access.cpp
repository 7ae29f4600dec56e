#include "osm_access.hpp"

#include "osm_values.hpp"

namespace malecon {
namespace {

std::string_view first_of(const Tags& tags, std::initializer_list<std::string_view> keys,
                          std::string_view direction) {
    for (const std::string_view key : keys)
        for (const std::string_view ending : {direction, {}})
            if (const std::string_view value = tags[std::string(key).append(ending)];
                !value.empty())
                return value;
    return {};
}

std::string_view rule_for_cars(const Tags& tags, std::string_view direction = {}) {
    return first_of(tags, {"motorcar", "motor_vehicle", "vehicle", "access"}, direction);
}

}  // namespace

std::optional<LaneUse> use_by(std::string_view value) {
    constexpr std::array<std::string_view, 11> only_for_some{
        "no",       "private",   "agricultural", "forestry",  "delivery",  "permit",
        "military", "emergency", "residents",    "employees", "restricted"};
    if (value.empty()) return std::nullopt;
    LaneUse widest = LaneUse::closed;
    for (const std::string_view word : parts_of(value, ';')) {
        if (word == "bus" || word == "psv")
            widest = std::min(widest, LaneUse::buses);
        else if (std::ranges::count(only_for_some, word) == 0)
            widest = LaneUse::any;
    }
    return widest;
}

LaneUse use_of_way(const Tags& tags, std::string_view direction) {
    if (first_of(tags, {"oneway:motorcar", "oneway:motor_vehicle"}, {}) ==
        (direction == ":forward" ? "-1" : "yes"))
        return LaneUse::closed;
    const LaneUse use = use_by(rule_for_cars(tags, direction))
                            .value_or(tags["highway"] == "busway" ? LaneUse::buses : LaneUse::any);
    const bool takes_buses = use_by(first_of(tags, {"bus", "psv"}, direction)) == LaneUse::any;
    return use == LaneUse::closed && takes_buses ? LaneUse::buses : use;
}

bool is_private(const Tags& tags) {
    return std::ranges::all_of(std::array{":forward", ":backward"}, [&](const char* direction) {
        const std::string_view rule = rule_for_cars(tags, direction);
        return (rule == "no" || rule == "private") &&
               use_of_way(tags, direction) == LaneUse::closed;
    });
}

bool is_tunnel(const Tags& tags) {
    return (tags.has("tunnel") && tags["tunnel"] != "building_passage") ||
           tags["location"] == "underground";
}

bool is_indoors(const Tags& tags) {
    const bool is_on_a_floor = tags.has("level") &&
                               std::ranges::count(parts_of(tags["level"], ';'), "0") == 0 &&
                               !tags.has("bridge");
    return tags.has("indoor") || tags.is_any("location", {"indoor", "roof", "rooftop"}) ||
           (tags.is_any("highway", {"service", "living_street"}) &&
            (is_tunnel(tags) || is_on_a_floor));
}

bool bars_cars(const Tags& node) {
    if (!node.has("barrier")) return false;
    if (const std::optional<LaneUse> use = use_by(rule_for_cars(node))) return use != LaneUse::any;
    return node["locked"] == "yes" ||
           !node.is_any("barrier", {"gate", "lift_gate", "swing_gate", "sliding_gate", "bump_gate",
                                    "toll_booth", "border_control", "cattle_grid", "entrance",
                                    "sally_port", "height_restrictor", "arch", "kerb", "spikes"});
}

}  // namespace malecon
