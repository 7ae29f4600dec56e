// The words for the program's own choices. Defaults come first.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/engine/settings.hpp>

#include "language.hpp"
#include "scenario/setting_names.hpp"

namespace malecon {

/// From the plainest to the whole.
constexpr std::array<Algorithm, 4> algorithms{
    {{false, false}, {true, false}, {false, true}, {true, true}}};
/// The thesis's name for it.
constexpr const char* title_of(Algorithm algorithm) {
    if (algorithm.tbv) return algorithm.relocation ? "A.TBV+Reubicación" : "A.TBV";
    return algorithm.relocation ? "A.Reubicación" : "A.Básico";
}

constexpr Names<std::optional<Language>, 3> language_names{
    {{"auto", std::nullopt}, {"en", Language::english}, {"es", Language::spanish}}};
/// Cars for each kilometre of lane in sight, from the fewest.
constexpr Names<float, 4> density_names{
    {{"quiet", 5}, {"normal", RelocationSettings().density}, {"busy", 32}, {"rush-hour", 45}}};
constexpr Names<bool, 2> switch_names{{{"on", true}, {"off", false}}};
constexpr Names<TourKind, 3> tour_names{
    {{"glide", TourKind::glide}, {"spin", TourKind::spin}, {"parked", TourKind::parked}}};
}  // namespace malecon
