#include "plan_faults.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <algorithm>

#include "base/limits.hpp"
#include "region.hpp"

namespace malecon {
namespace {

using Fault = std::optional<std::string>;

constexpr const char* astray =
    "has a point that is not a number, or is over 120 km from the origin";
constexpr int most_lanes = 32;
constexpr float above_zero = 1e-6f;
constexpr std::uint32_t most_craft = 100'000;

bool is_positive_up_to(float value, float most) { return value > 0 && value <= most; }

template <class Item, class Judge>
Fault first_fault(const char* kind, const std::vector<Item>& items, Judge judge) {
    for (std::size_t i = 0; i < items.size(); ++i)
        if (const Fault fault = judge(items[i])) return fmt::format("{} {} {}", kind, i, *fault);
    return std::nullopt;
}

Fault first_of(std::initializer_list<Fault> faults) {
    const auto* found = std::ranges::find_if(faults, &Fault::has_value);
    return found == faults.end() ? std::nullopt : *found;
}

Fault unless(bool holds, const char* fault) { return holds ? std::nullopt : Fault(fault); }

Fault as_fault(const Limits& limits) {
    return limits.fault() ? "has a fault: " + *limits.fault() : Fault();
}

Fault fault_in(const Polygon& polygon) {
    for (const Ring& ring : polygon.rings) {
        if (ring.size() < 3) return "has a ring of fewer than three points";
        for (const glm::vec2 point : ring)
            if (!is_on_the_map({point, 0}))
                return fmt::format("{}: ({}, {})", astray, point.x, point.y);
    }
    return unless(!polygon.rings.empty(), "has no outline");
}

Fault fault_in(const Roof& roof, const Mapped& mapped) {
    const auto is_a_height = [](float metres) { return metres >= 0 && metres <= 1000; };
    return unless(
        std::max(roof.shape, mapped.roof_shape.value_or(roof.shape)) <= RoofShape::round &&
            roof.rooftop <= Rooftop::finials && is_a_height(roof.height) &&
            is_a_height(mapped.roof_height.value_or(0)) &&
            std::isfinite(roof.facing + mapped.roof_facing.value_or(0)) &&
            mapped.masonry <= Masonry::glass,
        "has a roof or a masonry that makes no sense");
}

Fault fault_in(const Solid& solid, const Style& style) {
    if (Fault fault = fault_in(solid.roof, solid.mapped)) return fault;
    if (solid.design >= style.designs.size()) return "has a design that its style lacks";
    if (Fault fault = fault_in(solid.footprint)) return fault;
    if (!is_on_the_map({0, solid.base, solid.top}))
        return "has a height that is not a number of metres";
    return unless(solid.top >= solid.base, "has its top below its base");
}

bool fit(const std::vector<LaneRule>& rules, int lanes) {
    return (rules.empty() || std::ssize(rules) == lanes) &&
           std::ranges::all_of(rules,
                               [](const LaneRule& rule) { return rule.use <= LaneUse::closed; });
}

Fault fault_in(const Road& road, std::size_t junctions) {
    if (road.centre.size() < 2) return "has fewer than two points";
    if (const auto point = std::ranges::find_if_not(road.centre, is_on_the_map);
        point != road.centre.end())
        return fmt::format("{}: ({}, {}, {})", astray, point->x, point->y, point->z);
    if (Fault fault =
            as_fault(Limits()
                         .within("lanes_forward", road.lanes_forward, 1, most_lanes)
                         .within("lanes_backward", road.lanes_backward, 0, most_lanes)
                         .within("lanes_both_ways", road.lanes_both_ways, 0, most_lanes)
                         .within("lane_width", road.lane_width, above_zero, 100, "m")
                         .within("speed_limit", road.speed_limit, above_zero, 150, "m/s")
                         .within("speed_limit_backward", road.limit(true), above_zero, 150, "m/s")))
        return fault;
    if (index_of(std::max(road.from, road.to)) >= junctions)
        return "ends at a junction that is not there";
    if (road.paving > Paving::ice) return "has no known paving";
    if (road.structure > Structure::tunnel) return "has no known structure";
    if (std::max(road.kerbsides[0].parking, road.kerbsides[1].parking) > Parking::allowed)
        return "has no known kind of parking";
    if (road.is_single_track && (road.lanes_backward != 1 || road.lane_count() != 2))
        return "is a single track, so it should have one lane each way";
    if (!fit(road.rules_forward, road.lanes_forward) ||
        !fit(road.rules_backward, road.lanes_backward))
        return "should have a known rule for each lane of a direction, or none";
    return unless(road.road_class <= RoadClass::service, "is of no known class");
}

Fault fault_in(const RoadPlan& plan) {
    constexpr std::size_t longest_ban = 1000;  // roads
    constexpr const char* no_road = "names a road that is not there";
    const auto is_there = [&](RoadId road) { return index_of(road) < plan.roads.size(); };
    const auto is_a_lane = [&](const RoadLane& lane) {
        return lane.lane >= 0 &&
               (!lane.is_backward || plan.roads[index_of(lane.road)].lanes_backward > 0);
    };
    return first_of(
        {first_fault("road", plan.roads,
                     [&](const Road& road) { return fault_in(road, plan.junctions.size()); }),
         first_fault("junction", plan.junctions,
                     [](const Junction& junction) {
                         return first_of(
                             {unless(is_on_the_map(junction.position), astray),
                              unless(junction.activity >= 0 && junction.activity <= 1000,
                                     "should have an activity from 0 to 1000"),
                              unless(junction.first_green >= 0 && junction.first_green <= 1000 &&
                                         std::ranges::all_of(junction.greens,
                                                             [](float seconds) {
                                                                 return seconds >= 1 &&
                                                                        seconds <= 1000;
                                                             }),
                                     "should have greens from 1 to 1000 s")});
                     }),
         first_fault("signal", plan.signals,
                     [](glm::vec2 point) {
                         return unless(is_on_the_map({point, 0}), astray);
                     }),
         first_fault("connection", plan.connections,
                     [&](const Connection& turn) {
                         return unless(
                             index_of(std::max(turn.from.road, turn.to.road)) < plan.roads.size() &&
                                 is_a_lane(turn.from) && is_a_lane(turn.to) &&
                                 std::ranges::all_of(turn.path,
                                                     [](glm::vec2 point) {
                                                         return is_on_the_map({point, 0});
                                                     }) &&
                                 turn.rank <= Rank::major &&
                                 (!turn.signal.exists() || turn.signal.green > 0),
                             "is malformed");
                     }),
         first_fault("route ban", plan.route_bans,
                     [&](const RouteBan& ban) {
                         return first_of(
                             {unless(ban.roads.size() > 2 && ban.roads.size() <= longest_ban,
                                     "should have 3 to 1,000 roads"),
                              unless(std::ranges::all_of(ban.roads, is_there), no_road)});
                     }),
         first_fault("barrier", plan.barriers,
                     [&](const Barrier& barrier) {
                         return unless(is_there(barrier.road) && std::isfinite(barrier.metres),
                                       no_road);
                     }),
         first_fault("bus stop", plan.bus_stops,
                     [](glm::vec2 point) {
                         return unless(is_on_the_map({point, 0}), astray);
                     }),
         first_fault("open end", plan.open_ends,
                     [&](const OpenEnd& end) { return unless(is_there(end.road), no_road); }),
         unless(plan.side <= DrivingSide::left, "it has no driving side")});
}

Fault fault_in(const HeightField& field) {
    constexpr float farthest_from_the_sea = 12'000;  // metres, up or down
    if (std::min(field.size.x, field.size.y) < 2) return "should have 2 samples each way at least";
    if (field.heights.size() != static_cast<std::size_t>(field.size.x) * field.size.y)
        return "should have one height for each sample";
    if (!(field.spacing >= 0.01f))
        return fmt::format("has a spacing of {} m, and should have its samples 1 cm apart at least",
                           field.spacing);
    if (!is_on_the_map({field.origin, 0}) ||
        !std::isfinite(field.bounds().size().x + field.bounds().size().y))
        return astray;
    return unless(
        std::ranges::all_of(field.heights,
                            [](float height) { return std::abs(height) <= farthest_from_the_sea; }),
        "has a height that is not a number, or is over 12 km from the sea");
}

Fault fault_in(const Footway& way) {
    if (way.centre.size() < 2) return "has fewer than two points";
    if (!std::ranges::all_of(way.centre, [](glm::vec2 point) { return is_on_the_map({point, 0}); }))
        return astray;
    return unless(is_positive_up_to(way.width, widest_footway), "should be up to 12 m wide");
}

Fault fault_in(const Prop& prop) {
    if (prop.line.empty()) return "has no point";
    if (!std::ranges::all_of(prop.line, [](glm::vec2 point) { return is_on_the_map({point, 0}); }))
        return astray;
    return unless(
        prop.kind <= Prop::Kind::stall_line && prop.height >= 0 && prop.height <= tallest_prop,
        "should be of a known kind, and up to 6 m high");
}

/// Whether it has some, and none after `last`.
template <class Choice>
bool are_known(const std::vector<Choice>& choices, Choice last) {
    return !choices.empty() && std::ranges::max(choices) <= last;
}

Fault fault_in(const Design& design) {
    const auto is_a_size = [](float metres) { return metres >= 1 && metres <= 30; };
    return unless(
        design.masonry <= Masonry::glass && design.windows <= Windows::few &&
            design.ground_floor <= GroundFloor::lobby &&
            (design.ornaments.empty() || are_known(design.ornaments, Ornament::air_conditioners)) &&
            is_a_size(design.bay) && is_a_size(design.storey) && !design.trims.empty() &&
            !design.joinery.empty() && !design.roof_colours.empty(),
        "is malformed");
}

Fault fault_in(const Style& style) {
    const auto& [name, designs, land, streets, signs, paints, sky] = style;
    return first_of(
        {first_fault("design", designs, [](const Design& design) { return fault_in(design); }),
         unless(designs.size() <= most_designs, "its style has more than 64 designs"),
         unless(
             streets.dash >= 0.5f && streets.gap >= 0.5f && streets.dash + streets.gap <= 14,
             "its style should have dashes and gaps of 0.5 m or more, and 14 m at most together"),
         unless(!land.leaves.empty() && !signs.shops.empty() && !paints.cars.empty() &&
                    !paints.buses.empty() && !paints.taxis.empty(),
                "its style has an empty list of colours"),
         unless(std::ranges::all_of(
                    sky, [](const SkyKey& key) { return is_positive_up_to(key.haze, 10); }),
                "its style should have a haze above 0 and up to 10")});
}

Fault fault_in(const CraftRoutes& routes) {
    const auto is_near = [](const Road& lane) {
        return std::ranges::all_of(
            lane.centre, [](glm::vec3 point) { return glm::length(point) <= widest_city; });
    };
    return unless(!fault_in(routes.lanes) && routes.kind <= CraftKind::aeroplane &&
                      routes.count <= most_craft &&
                      std::ranges::all_of(routes.lanes.roads, is_near),
                  "is malformed");
}

}  // namespace

Fault fault_in(const CityPlan& plan) {
    return first_of(
        {fault_in(plan.roads),
         first_fault(
             "building", plan.buildings,
             [&](const Building& building) {
                 return first_of(
                     {first_fault("solid", building.solids,
                                  [&](const Solid& solid) { return fault_in(solid, plan.style); }),
                      first_fault("facet", building.facets, [](const Facet& facet) {
                          return unless(std::ranges::all_of(facet.corners, is_on_the_map), astray);
                      })});
             }),
         first_fault("area", plan.areas,
                     [](const Area& area) {
                         return first_of(
                             {fault_in(area.shape),
                              unless(area.cover <= Cover::car_park, "has no known cover")});
                     }),
         first_fault("height field", plan.ground,
                     [](const HeightField& field) { return fault_in(field); }),
         first_fault("tree", plan.trees,
                     [](const Tree& tree) {
                         return first_of(
                             {unless(is_on_the_map({tree.position, tree.height}), astray),
                              unless(tree.kind <= TreeKind::umbrella, "is of no known kind")});
                     }),
         first_fault("footway", plan.footways, [](const Footway& way) { return fault_in(way); }),
         first_fault("crossing", plan.crossings,
                     [](const FootCrossing& crossing) {
                         return unless(is_on_the_map({crossing.position, 0}), astray);
                     }),
         first_fault("attraction", plan.attractions,
                     [](const Attraction& place) {
                         return first_of({unless(is_on_the_map({place.position, 0}), astray),
                                          unless(place.kind <= Attraction::Kind::station,
                                                 "is of no known kind")});
                     }),
         fault_in(plan.style),
         first_fault("prop", plan.props, [](const Prop& prop) { return fault_in(prop); }),
         first_fault("shop", plan.shops,
                     [](const Shop& shop) {
                         return unless(is_on_the_map({shop.position, 0}), astray);
                     }),
         first_fault("fitting", plan.fittings,
                     [&](const Fitting& fitting) {
                         return unless(index_of(fitting.road) < plan.roads.roads.size() &&
                                           fitting.length > 0 &&
                                           is_on_the_map(fitting.pose.position),
                                       "is malformed");
                     }),
         first_fault("craft route", plan.craft,
                     [](const CraftRoutes& routes) { return fault_in(routes); }),
         unless(!plan.start || is_on_the_map(plan.start->position), "its start is astray"),
         unless(!plan.georeference || plan.georeference->scale > 0,
                "its projection is malformed")});
}

CityPlan checked(CityPlan plan) {
    if (plan.name.empty()) plan.name = "The plan";
    if (const std::optional<std::string> fault = fault_in(plan))
        throw InputError(fmt::format("{} cannot be used: {}.", plan.name, *fault));
    for (std::size_t i = 0; i < plan.buildings.size(); ++i)
        for (const Solid& solid : plan.buildings[i].solids)
            if (signed_area(solid.footprint.rings.front()) < 0)
                throw InputError(fmt::format(
                    "{} cannot be used: building {} runs clockwise. Make it with building_on.",
                    plan.name, i));
    return plan;
}

Building building_on(const Ring& outline, float height) {
    const Polygon given{{outline}};
    Fault fault = first_of(
        {fault_in(given), as_fault(Limits().within("height", height, above_zero, 10'000, "m"))});
    Building building;
    if (!fault)
        for (Polygon& piece : Region(given).polygons())
            building.solids.push_back({std::move(piece), 0, height});
    if (building.solids.empty())
        throw InputError(
            fmt::format("A building {}.", fault.value_or("has an outline that encloses nothing")));
    return building;
}

}  // namespace malecon
