// The words for each choice in a town's file. Defaults come first.
#pragma once

#include "style/style_names.hpp"
#include "town.hpp"

namespace malecon {

constexpr Names<std::optional<DrivingSide>, 3> driving_side_names{
    {{"auto", std::nullopt}, {"left", DrivingSide::left}, {"right", DrivingSide::right}}};
constexpr Names<RoadClass, 6> road_class_names{{{"residential", RoadClass::residential},
                                                {"service", RoadClass::service},
                                                {"tertiary", RoadClass::tertiary},
                                                {"secondary", RoadClass::secondary},
                                                {"primary", RoadClass::primary},
                                                {"motorway", RoadClass::motorway}}};
constexpr Names<Structure, 3> structure_names{
    {{"none", Structure::none}, {"bridge", Structure::bridge}, {"tunnel", Structure::tunnel}}};
constexpr Names<Paving, 4> paving_names{{{"asphalt", Paving::asphalt},
                                         {"cobbles", Paving::cobbles},
                                         {"gravel", Paving::gravel},
                                         {"ice", Paving::ice}}};
constexpr Names<Sign, 2> sign_names{{{"give-way", Sign::give_way}, {"stop", Sign::stop}}};
constexpr Names<Cover, 8> cover_names{{{"park", Cover::park},
                                       {"water", Cover::water},
                                       {"square", Cover::square},
                                       {"wood", Cover::wood},
                                       {"field", Cover::field},
                                       {"sand", Cover::sand},
                                       {"rock", Cover::rock},
                                       {"car-park", Cover::car_park}}};
constexpr Names<Prop::Kind, 9> prop_kind_names{{{"wall", Prop::Kind::wall},
                                                {"fence", Prop::Kind::fence},
                                                {"hedge", Prop::Kind::hedge},
                                                {"guard-rail", Prop::Kind::guard_rail},
                                                {"bench", Prop::Kind::bench},
                                                {"shelter", Prop::Kind::shelter},
                                                {"railway", Prop::Kind::railway},
                                                {"tramway", Prop::Kind::tramway},
                                                {"stall-line", Prop::Kind::stall_line}}};
constexpr Names<Part::Form, 5> part_form_names{{{"box", Part::Form::box},
                                                {"cylinder", Part::Form::cylinder},
                                                {"roof", Part::Form::roof},
                                                {"extrusion", Part::Form::extrusion},
                                                {"mesh", Part::Form::mesh}}};
constexpr Names<MapThing, 5> map_thing_names{{{"building", MapThing::building},
                                              {"road", MapThing::road},
                                              {"tree", MapThing::tree},
                                              {"area", MapThing::area},
                                              {"prop", MapThing::prop}}};

/// Of `vehicle_models`, the first so many can be scenery.
constexpr std::size_t parked_model_count = 6;

}  // namespace malecon
