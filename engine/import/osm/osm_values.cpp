#include "osm_values.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "speed_zones.hpp"

namespace malecon {
namespace {

constexpr float foot = 0.3048f;  // metres

struct Quantity {
    float number;
    std::string unit;  // all that follows, without spaces
};

std::optional<Quantity> parse_quantity(std::string_view text) {
    std::string plain(text.substr(0, text.find(';')));
    plain.erase(0, plain.find_first_not_of(' '));
    std::ranges::replace(plain, ',', '.');
    Quantity quantity{};
    const char* last = plain.data() + plain.size();
    const auto [end, error] =
        std::from_chars(plain.data(), last, quantity.number, std::chars_format::fixed);
    if (error != std::errc() || !std::isfinite(quantity.number) || quantity.number < 0)
        return std::nullopt;
    quantity.unit.assign(end, last);
    std::erase(quantity.unit, ' ');
    return quantity;
}

}  // namespace

std::vector<std::string_view> parts_of(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find(separator, start), text.size());
        std::string_view part = text.substr(start, end - start);
        part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
        parts.push_back(part.substr(0, part.find_last_not_of(' ') + 1));
    }
    return parts;
}

std::optional<float> parse_number(std::string_view text) {
    const std::optional<Quantity> quantity = parse_quantity(text);
    if (!quantity || !quantity->unit.empty()) return std::nullopt;
    return quantity->number;
}

std::optional<float> parse_length(std::string_view text) {
    const std::optional<Quantity> quantity = parse_quantity(text);
    if (!quantity) return std::nullopt;
    const auto& [number, unit] = *quantity;
    if (unit.empty() || unit == "m") return number;
    if (unit == "ft" || unit == "feet" || unit == "'") return number * foot;
    if (const auto inches = parse_quantity(std::string_view(unit).substr(1));
        unit[0] == '\'' && inches && inches->unit == "\"")
        return (number + inches->number / 12) * foot;
    return std::nullopt;
}

std::optional<float> parse_speed(std::string_view text) {
    if (text == "walk") return walking_pace * kilometres_per_hour;
    if (text == "none") return unlimited * kilometres_per_hour;
    if (const std::optional<float> speed = speed_in_zone(text)) return speed;

    constexpr float fastest = 200 * kilometres_per_hour;
    const std::optional<Quantity> quantity = parse_quantity(text);
    if (!quantity || quantity->number < 1) return std::nullopt;
    const auto& [number, unit] = *quantity;
    if (!unit.empty() && unit != "km/h" && unit != "mph") return std::nullopt;
    const float speed = number * (unit == "mph" ? mile_per_hour : kilometres_per_hour);
    return speed <= fastest ? std::optional(speed) : std::nullopt;
}

std::optional<Colour> parse_colour(std::string_view text) {
    // The shades that walls of these names have, rather than a screen's.
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 19> names{
        {{"white", 0xeeeae0},
         {"black", 0x3d3e42},
         {"grey", 0x9d9d9b},
         {"gray", 0x9d9d9b},
         {"silver", 0xc2c4c6},
         {"red", 0xb0604c},
         {"brown", 0x946b50},
         {"yellow", 0xe6cd7d},
         {"orange", 0xdb9b5e},
         {"green", 0x8fae8b},
         {"blue", 0x86a6c4},
         {"pink", 0xe3b3b0},
         {"beige", 0xdfd3b6},
         {"tan", 0xcdb28b},
         {"cream", 0xf0e6c8},
         {"gold", 0xd9b24a},
         {"maroon", 0x7a3b38},
         {"brickred", 0xa5563f},
         {"yellowbrown", 0xbfa06a}}};
    std::string word;
    for (const unsigned char letter : text)
        if (letter != '_' && letter != '-' && letter != ' ')
            word += static_cast<char>(std::tolower(letter));
    for (const auto& [name, rgb] : names) {
        if (!word.ends_with(name)) continue;
        const std::string_view shade = std::string_view(word).substr(0, word.size() - name.size());
        if (shade.empty()) return Colour::hex(rgb);
        if (shade == "light") return Colour::hex(rgb - (rgb >> 2 & 0x3f3f3f) + 0x3f3f3f);
        if (shade == "dark")
            return Colour::hex(rgb - (rgb >> 2 & 0x3f3f3f) - (rgb >> 3 & 0x1f1f1f));
    }

    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) return std::nullopt;
    std::uint32_t rgb = 0;
    const char* last = text.data() + text.size();
    if (std::from_chars(text.data() + 1, last, rgb, 16).ptr != last) return std::nullopt;
    if (text.size() == 4) rgb = ((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | (rgb & 0xf)) * 0x11;
    return Colour::hex(rgb);
}

}  // namespace malecon
