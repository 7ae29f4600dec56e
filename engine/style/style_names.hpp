// The words for each choice in a style's file.
#pragma once

#include <malecon/engine/style.hpp>

#include "base/named.hpp"

namespace malecon {

constexpr Names<BuildingKind, 10> building_kind_names{{{"flats", BuildingKind::flats},
                                                       {"house", BuildingKind::house},
                                                       {"terrace", BuildingKind::terrace},
                                                       {"office", BuildingKind::office},
                                                       {"church", BuildingKind::church},
                                                       {"temple", BuildingKind::temple},
                                                       {"mosque", BuildingKind::mosque},
                                                       {"station", BuildingKind::station},
                                                       {"shed", BuildingKind::shed},
                                                       {"school", BuildingKind::school}}};
constexpr Names<Masonry, 9> masonry_names{{{"render", Masonry::render},
                                           {"brick", Masonry::brick},
                                           {"stone", Masonry::stone},
                                           {"tiles", Masonry::tiles},
                                           {"planks", Masonry::planks},
                                           {"concrete", Masonry::concrete},
                                           {"metal", Masonry::metal},
                                           {"timber-frame", Masonry::timber_frame},
                                           {"glass", Masonry::glass}}};
constexpr Names<Windows, 14> windows_names{{{"sash", Windows::sash},
                                            {"casement", Windows::casement},
                                            {"shuttered", Windows::shuttered},
                                            {"balconied", Windows::balconied},
                                            {"colonial", Windows::colonial},
                                            {"loggia", Windows::loggia},
                                            {"paired", Windows::paired},
                                            {"ribbon", Windows::ribbon},
                                            {"curtain", Windows::curtain},
                                            {"lancet", Windows::lancet},
                                            {"louvred", Windows::louvred},
                                            {"paned", Windows::paned},
                                            {"arched", Windows::arched},
                                            {"few", Windows::few}}};
constexpr Names<GroundFloor, 6> ground_floor_names{{{"windows", GroundFloor::windows},
                                                    {"doors", GroundFloor::doors},
                                                    {"arcade", GroundFloor::arcade},
                                                    {"rusticated", GroundFloor::rusticated},
                                                    {"shutters", GroundFloor::shutters},
                                                    {"lobby", GroundFloor::lobby}}};
constexpr Names<Ornament, 7> ornament_names{{{"cornice", Ornament::cornice},
                                             {"string-courses", Ornament::string_courses},
                                             {"pediments", Ornament::pediments},
                                             {"surrounds", Ornament::surrounds},
                                             {"pilasters", Ornament::pilasters},
                                             {"fire-escapes", Ornament::fire_escapes},
                                             {"air-conditioners", Ornament::air_conditioners}}};
constexpr Names<RoofShape, 10> roof_shape_names{{{"flat", RoofShape::flat},
                                                 {"gabled", RoofShape::gabled},
                                                 {"hipped", RoofShape::hipped},
                                                 {"pyramidal", RoofShape::pyramidal},
                                                 {"skillion", RoofShape::skillion},
                                                 {"mansard", RoofShape::mansard},
                                                 {"dome", RoofShape::dome},
                                                 {"spire", RoofShape::spire},
                                                 {"onion", RoofShape::onion},
                                                 {"round", RoofShape::round}}};
constexpr Names<Rooftop, 6> rooftop_names{{{"none", Rooftop::none},
                                           {"chimneys", Rooftop::chimneys},
                                           {"tank", Rooftop::tank},
                                           {"steeple", Rooftop::steeple},
                                           {"minaret", Rooftop::minaret},
                                           {"finials", Rooftop::finials}}};
constexpr Names<TreeKind, 6> tree_kind_names{{{"broadleaf", TreeKind::broadleaf},
                                              {"palm", TreeKind::palm},
                                              {"pine", TreeKind::pine},
                                              {"cypress", TreeKind::cypress},
                                              {"birch", TreeKind::birch},
                                              {"umbrella", TreeKind::umbrella}}};
constexpr Names<Style::Streets::Crossing, 3> crossing_names{
    {{"zebra", Style::Streets::Crossing::zebra},
     {"ladder", Style::Streets::Crossing::ladder},
     {"lines", Style::Streets::Crossing::lines}}};
constexpr Names<Style::Signs::Lamp, 3> lamp_names{{{"arm", Style::Signs::Lamp::arm},
                                                   {"lantern", Style::Signs::Lamp::lantern},
                                                   {"crook", Style::Signs::Lamp::crook}}};
/// As in `Sky`.
constexpr std::array<std::string_view, 6> sky_names{"night",   "dusk",      "sunset",
                                                    "evening", "afternoon", "noon"};

}  // namespace malecon
