// The words for each choice, in scenarios, on the command line and in results. Defaults come first.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/engine/settings.hpp>

#include "town/town_names.hpp"

namespace malecon {

constexpr Names<Algorithm, 4> algorithm_names{{{"tbv+relocation", {true, true}},
                                               {"basic", {false, false}},
                                               {"tbv", {true, false}},
                                               {"relocation", {false, true}}}};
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
/// Whether it is in the cockpit.
constexpr Names<bool, 2> camera_names{{{"chase", false}, {"cockpit", true}}};
constexpr Names<Weather, 4> weather_names{{{"clear", Weather::clear},
                                           {"overcast", Weather::overcast},
                                           {"rain", Weather::rain},
                                           {"fog", Weather::fog}}};
constexpr Names<RoadState, 3> road_state_names{
    {{"dry", RoadState::dry}, {"wet", RoadState::wet}, {"icy", RoadState::icy}}};

}  // namespace malecon
