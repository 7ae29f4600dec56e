// A CityPlan as the records of docs/city-file.md.
#pragma once

#include <malecon/engine/city_plan.hpp>

namespace malecon {

/// Goes up with any change to the records. Every earlier format must still be read.
constexpr std::uint32_t city_format = 10;

/// All but its name.
std::string encode(const CityPlan& plan);
/// Throws BadBytes, also for a plan that `build_city` could not take.
CityPlan decode(std::string_view bytes, std::uint32_t format);

}  // namespace malecon
