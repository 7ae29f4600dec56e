// Gives a plan a style, which chooses whatever its map does not say.
#pragma once

#include <malecon/import/load.hpp>

namespace malecon {

/// The name of that for a map or a built-in city. Nothing if it is to stay as it is.
std::optional<std::string> usual_style(const std::string& city, const CityPlan& plan);

/// In place of any that it had. The style has a design for each kind of building.
void dress(CityPlan& plan, Style style);

/// A city as `load_plan` gives it, in the style of that name or path. With none, or "auto", a map
/// gets that of its place, and a .city file keeps its own. Throws InputError.
CityPlan load_in_style(const std::string& city, const LoadOptions& options,
                       const std::string& style);

}  // namespace malecon
