// The values of OpenStreetMap tags, as mappers write them. Each gives nothing for nonsense.
#pragma once

#include <malecon/engine/city_plan.hpp>

namespace malecon {

/// Between the separators, without the spaces around them. Empty parts are kept.
std::vector<std::string_view> parts_of(std::string_view text, char separator);
/// "3", "1.5", "12,5", or the first of "2;3".
std::optional<float> parse_number(std::string_view text);
/// Metres from "22", "22 m", "40 ft", "574'" or "11'4\"".
std::optional<float> parse_length(std::string_view text);
/// Metres a second from "50", "30 mph", "walk", "none" or "RU:urban".
std::optional<float> parse_speed(std::string_view text);
/// From "#c86", "#cc8866" or a common name.
std::optional<Colour> parse_colour(std::string_view text);

}  // namespace malecon
