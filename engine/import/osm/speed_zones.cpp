// The figures are those of the OpenStreetMap wiki's "Key:maxspeed", under implicit values.
#include "speed_zones.hpp"

#include <algorithm>

#include "osm_values.hpp"

namespace malecon {
namespace {

constexpr std::array<std::string_view, 5> zone_kinds{"urban", "rural", "trunk", "motorway",
                                                     "living_street"};

struct Country {
    std::string_view code;
    std::array<float, zone_kinds.size()> limits;
    float unit = kilometres_per_hour;
};

constexpr Country elsewhere{"", {50, 90, 110, 130, 20}};

constexpr auto countries = std::to_array<Country>({
    {"AR", {40, 110, 120, 130, 20}},         {"AT", {50, 100, 100, 130, walking_pace}},
    {"AU", {50, 100, 100, 110, 10}},         {"BE", {50, 90, 120, 120, 20}},
    {"BE-BRU", {30, 70, 120, 120, 20}},      {"BE-VLG", {50, 70, 120, 120, 20}},
    {"BG", {50, 90, 120, 140, 20}},          {"BY", {60, 90, 110, 110, 20}},
    {"CA", {50, 80, 100, 100, 20}},          {"CH", {50, 80, 100, 120, 20}},
    {"CU", {50, 90, 90, 100, 20}},           {"DE", {50, 100, unlimited, unlimited, walking_pace}},
    {"DK", {50, 80, 80, 130, 15}},           {"EE", {50, 90, 90, 110, 20}},
    {"ES", {50, 90, 90, 120, 20}},           {"FI", {50, 80, 100, 120, 20}},
    {"FR", {50, 80, 110, 130, 20}},          {"GB", {30, 60, 70, 70, 20}, mile_per_hour},
    {"IE", {50, 80, 100, 120, 30}},          {"JP", {60, 60, 60, 100, 30}},
    {"KZ", {60, 90, 110, 140, 20}},          {"NL", {50, 80, 100, 130, 15}},
    {"NO", {50, 80, 80, 110, walking_pace}}, {"NZ", {50, 100, 100, 100, 10}},
    {"PH", {40, 80, 80, 100, 20}},           {"PL", {50, 90, 120, 140, 20}},
    {"PT", {50, 90, 100, 120, 20}},          {"RO", {50, 90, 100, 130, 20}},
    {"RS", {50, 80, 100, 130, 10}},          {"RU", {60, 90, 90, 110, 20}},
    {"SE", {50, 70, 90, 110, walking_pace}}, {"SI", {50, 90, 110, 130, 10}},
    {"SK", {50, 90, 90, 130, 20}},           {"TH", {80, 90, 90, 120, 20}},
    {"TR", {50, 90, 110, 120, 20}},          {"US", {25, 55, 65, 65, 15}, mile_per_hour},
    {"UZ", {60, 100, 100, 110, 30}},         {"ZA", {60, 100, 120, 120, 20}},
});

/// A region's own law, or else its country's.
const Country& country_of(std::string_view code) {
    for (const std::string_view part : {code, code.substr(0, 2)})
        if (const auto* found =
                std::ranges::find(countries, part == "UK" ? "GB" : part, &Country::code);
            found != countries.end())
            return *found;
    return elsewhere;
}

std::string_view usual_name_of(std::string_view kind) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> synonyms{
        {{"nsl_restricted", "urban"},
         {"nsl_single", "rural"},
         {"nsl_dual", "trunk"},
         {"expressway", "trunk"},
         {"motorroad", "trunk"},
         {"pedestrian_zone", "living_street"},
         {"bicycle_road", "30"},
         {"cyclestreet", "30"}}};
    for (const auto& [name, usual] : synonyms)
        if (kind == name) return usual;
    if (kind.starts_with("zone")) kind.remove_prefix(kind.starts_with("zone:") ? 5 : 4);
    return kind;
}

}  // namespace

std::optional<float> speed_in_zone(std::string_view zone) {
    constexpr float highest = 140;
    const std::size_t colon = zone.find(':');
    if (colon == std::string_view::npos) return std::nullopt;
    std::string code(zone.substr(0, colon));
    std::ranges::transform(code, code.begin(),
                           [](unsigned char letter) { return std::toupper(letter); });
    const Country& country = country_of(code);
    const std::string_view kind = usual_name_of(zone.substr(colon + 1));
    if (const auto* known = std::ranges::find(zone_kinds, kind); known != zone_kinds.end())
        return country.limits[known - zone_kinds.begin()] * country.unit;
    const float number = parse_number(kind).value_or(0);
    return number >= 1 && number <= highest ? std::optional(number * country.unit) : std::nullopt;
}

}  // namespace malecon
