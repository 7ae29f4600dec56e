// The words by which the command line and its results name each choice. Defaults come first.
#pragma once

#include <malecon/engine/settings.hpp>
#include <malecon/engine/tour.hpp>

#include <algorithm>

#include "language.hpp"
#include "render/picture.hpp"

namespace malecon {

template <class Value>
struct Named {
    std::string_view name;
    Value value;
};

template <class Value, std::size_t Count>
using Names = std::array<Named<Value>, Count>;

constexpr Names<Algorithm, 4> algorithm_names{{{"tbv+relocation", {true, true}},
                                               {"basic", {false, false}},
                                               {"tbv", {true, false}},
                                               {"relocation", {false, true}}}};
/// From the plainest to the whole.
constexpr std::array<Algorithm, 4> algorithms{
    {{false, false}, {true, false}, {false, true}, {true, true}}};
/// The thesis's name for it.
constexpr const char* title_of(Algorithm algorithm) {
    if (algorithm.tbv) return algorithm.relocation ? "A.TBV+Reubicación" : "A.TBV";
    return algorithm.relocation ? "A.Reubicación" : "A.Básico";
}

constexpr Names<Drivers, 2> drivers_names{{{"idm", Drivers::idm}, {"thesis", Drivers::thesis}}};
constexpr Names<Culling, 7> culling_names{{{"pvs", Culling::pvs},
                                           {"none", Culling::none},
                                           {"frustum", Culling::frustum},
                                           {"grid", Culling::grid},
                                           {"octree", Culling::octree},
                                           {"bsp", Culling::bsp},
                                           {"tunnels", Culling::tunnels}}};
constexpr Names<TbvHome, 3> tbv_home_names{
    {{"grid", TbvHome::grid}, {"octree", TbvHome::octree}, {"bsp", TbvHome::bsp}}};
constexpr Names<PvsMethod, 2> pvs_method_names{
    {{"fused", PvsMethod::fused}, {"prisms", PvsMethod::prisms}}};
constexpr Names<std::optional<Quality>, 3> quality_names{
    {{"auto", std::nullopt}, {"low", Quality::low}, {"high", Quality::high}}};
constexpr Names<std::optional<Language>, 3> language_names{
    {{"auto", std::nullopt}, {"en", Language::english}, {"es", Language::spanish}}};
constexpr Names<bool, 2> camera_names{{{"chase", false}, {"cockpit", true}}};
constexpr Names<bool, 2> switch_names{{{"on", true}, {"off", false}}};
constexpr Names<TourKind, 3> tour_names{
    {{"glide", TourKind::glide}, {"spin", TourKind::spin}, {"parked", TourKind::parked}}};
constexpr Names<std::optional<DrivingSide>, 3> driving_side_names{
    {{"auto", std::nullopt}, {"left", DrivingSide::left}, {"right", DrivingSide::right}}};

template <class Table, class Value>
std::string name_in(const Table& names, const Value& value) {
    return std::string(
        std::ranges::find_if(names, [&](const auto& named) { return named.value == value; })->name);
}

}  // namespace malecon
