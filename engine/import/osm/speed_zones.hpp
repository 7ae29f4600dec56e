// The limits that a country's law sets where no sign gives a number.
#pragma once

#include <optional>
#include <string_view>

namespace malecon {

constexpr float walking_pace = 7;  // km/h
constexpr float unlimited = 130;   // km/h, as is advised where there is no limit

/// Metres a second from "RU:urban", "BE-VLG:rural", "GB:nsl_single", "DE:zone30" or "DE:30".
std::optional<float> speed_in_zone(std::string_view zone);

}  // namespace malecon
