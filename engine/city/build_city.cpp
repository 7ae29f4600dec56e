#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <malecon/traffic/car.hpp>
#include <malecon/traffic/memory.hpp>

#include <algorithm>

#include "city.hpp"
#include "city/objects/designs.hpp"
#include "city/objects/extents.hpp"
#include "city/objects/fingerprint.hpp"
#include "city/objects/footways.hpp"
#include "city/objects/occluders.hpp"
#include "city/objects/passages.hpp"
#include "city/objects/props.hpp"
#include "city/objects/static_objects.hpp"
#include "city/objects/trees.hpp"
#include "city/roads/kerbsides.hpp"
#include "city/roads/outskirts.hpp"
#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"

namespace malecon {
namespace {

constexpr float open_ground = 100;  // metres of open ground around the city
/// Among hills, the PVS needs the ground as far as one usually sees.
constexpr float open_hills = 640;

Rect extent_of(const CityPlan& plan) {
    Rect extent;
    for (const Road& road : plan.roads.roads)
        for (const glm::vec2 point : road.centre) extent.add(point);
    for (const Building& building : plan.buildings) {
        extent.add(bounds_of(building.facets).ground);
        for (const Solid& solid : building.solids) extent.add(bounds_of(solid.footprint));
    }
    return extent;
}

void check_limits(const CityPlan& plan) {
    constexpr int most_arms = 200;
    const Rect extent = extent_of(plan);
    if (const float across = std::max(extent.size().x, extent.size().y); across > widest_city)
        throw InputError(fmt::format(
            "{} is {:.0f} km across, and the limit is {:.0f} km. Give a smaller area with --bbox.",
            plan.name, across / 1000, widest_city / 1000));
    std::vector<int> arms(plan.roads.junctions.size());
    for (const Road& road : plan.roads.roads)
        for (const JunctionId end : {road.from, road.to})
            if (++arms[index_of(end)] > most_arms)
                throw InputError(
                    fmt::format("{} has more than {} roads that meet at one point, which is the "
                                "limit. Remove some of them.",
                                plan.name, most_arms));
}

/// Each is on the nearest lane along a kerb that buses can use.
std::vector<LanePlace> bus_stops_of(const Streets& city) {
    constexpr float farthest = 12;  // metres
    std::vector<LanePlace> stops;
    for (const glm::vec2 stop : city.network.plan().bus_stops) {
        std::optional<LanePlace> nearest;
        float least = farthest;
        city.lane_index.for_each_in(Rect::around(stop, farthest), [&](std::uint32_t index) {
            const Lane& lane = city.network.lane(LaneId{index});
            if (lane.is_turn || lane.from_kerb > 0 || !lane.admits_large) return;
            const std::span<const LanePoint> points = city.network.points(LaneId{index});
            for (std::size_t i = 1; i < points.size(); ++i) {
                const glm::vec2 from = points[i - 1].pose.position;
                const glm::vec2 beside = nearest_on_segment(from, points[i].pose.position, stop);
                if (glm::distance(beside, stop) >= least) continue;
                least = glm::distance(beside, stop);
                nearest = city.network.place_at(
                    LaneId{index}, to_metres(points[i - 1].distance) + glm::distance(from, beside));
            }
        });
        if (nearest) stops.push_back(*nearest);
    }
    return stops;
}

/// A turn's are those of the ellipse that holds it.
Rect bounds_of_lane(const RoadNetwork& network, const Lane& lane) {
    if (lane.is_turn) {
        const auto [from, to, bulge] = network.chord_of(network.id_of(lane));
        const glm::vec2 half = glm::sqrt((to - from) * (to - from) / 4.0f + bulge * bulge);
        return {(from + to) / 2.0f - half, (from + to) / 2.0f + half};
    }
    Rect bounds;
    for (const LanePoint& point : network.points(network.id_of(lane)))
        bounds.add(point.pose.position);
    return bounds;
}

Streets lay_streets(CityPlan& plan) {
    check_limits(plan);
    add_outskirts(plan);
    const Rect extent = extent_of(plan);
    Streets city;
    std::vector<bool> is_aloft;
    if (!plan.ground.empty() && !plan.roads.roads.empty())
        city.land = shape_landscape(plan, extent.grown(open_hills), is_aloft);
    const Ground& ground = city.ground();
    city.network = RoadNetwork(std::move(plan.roads));
    if (city.network.lanes().empty())
        throw InputError(fmt::format(
            "{} has no drivable road. Export an area that has streets in it.", plan.name));
    city.grid =
        Grid::covering(extent.grown(ground.is_flat() ? open_ground : open_hills), grid_cell_size);
    if (!ground.is_flat())
        city.network.seat_roads([&](RoadId road, glm::vec3 point) {
            return is_aloft[index_of(road)] && !ground.holds(point) ? point.z : ground.at(point);
        });

    std::vector<Rect> roads;
    for (const Road& road : city.network.plan().roads)
        roads.push_back(
            bounds_of(line_of(road.centre)).grown(road.width() / 2 + pavement_width(road)));
    city.road_index = {city.grid, std::move(roads)};

    std::vector<Rect> lanes;
    reserve_large(lanes, city.network.lanes().size());
    for (const Lane& lane : city.network.lanes())
        lanes.push_back(bounds_of_lane(city.network, lane));
    city.lane_index = {city.grid, std::move(lanes)};
    city.network.set_bus_stops(bus_stops_of(city));
    return city;
}

/// Keeps the trees that stand in the city and out of the traffic's way.
void plant_trees(Townscape& city, std::span<const Tree> trees) {
    std::vector<Rect> places;
    for (const Tree& tree : trees) {
        if (!city.grid.bounds().grown(-open_ground / 2).contains(tree.position)) continue;
        if (!has_room(city, tree)) continue;
        city.trees.push_back(tree);
        places.push_back(Rect::around(tree.position, 0));
    }
    city.tree_index = {city.grid, std::move(places)};
}

Townscape build_beside(Roadworks roadworks, CityPlan& plan) {
    Townscape city{std::move(roadworks)};
    plant_trees(city, plan.trees);
    city.style = std::move(plan.style);
    complete_designs(city.style, plan.buildings);
    found_buildings(city.ground(), plan.buildings);
    const auto count_models = [](std::span<const Building> buildings) {
        return std::ranges::count_if(buildings,
                                     [](const Building& one) { return !one.facets.empty(); });
    };
    const std::ptrdiff_t models = count_models(plan.buildings);
    city.buildings = open_passages(city, std::move(plan.buildings));
    if (const std::ptrdiff_t lost = models - count_models(city.buildings); lost > 0)
        plan.warnings.push_back(
            fmt::format("Objects and parked cars in the way of a lane, left out: {}", lost));
    for (std::uint32_t i = 0; i < city.buildings.size(); ++i)
        if (!city.buildings[i].empty()) city.planned_as.push_back(i);
    std::erase_if(city.buildings, [](const Building& building) { return building.empty(); });
    std::ranges::move(piers_of(city), std::back_inserter(city.buildings));
    city.areas = std::move(plan.areas);
    std::vector<Rect> areas;
    for (const Area& area : city.areas) areas.push_back(bounds_of(area.shape));
    city.area_index = {Grid::covering(city.grid.bounds(), 8 * grid_cell_size), std::move(areas)};
    city.lining = plan.lining;
    city.fittings = std::move(plan.fittings);
    lay_footways(city, plan.footways, plan.crossings);
    city.attractions = std::move(plan.attractions);
    city.has_parked_cars = plan.has_parked_cars;
    lay_props(city, plan.props);
    city.shops = std::move(plan.shops);
    std::vector<Rect> shops;
    for (const Shop& shop : city.shops) shops.push_back(Rect::around(shop.position, 0));
    city.shop_index = {Grid::covering(city.grid.bounds(), 4 * grid_cell_size), std::move(shops)};
    return city;
}

PvsScene pvs_scene_of(const Catalogue& city) {
    return {city.grid, blocks_of(city), pvs_targets_of(city), traffic_height, relief_of(city)};
}

/// Near the start of a long lane of a main road, in among the buildings.
Pose default_start(const Roadworks& city) {
    glm::dvec2 sum{};
    for (const Junction& junction : city.network.plan().junctions)
        sum += glm::dvec2(junction.position);
    const glm::vec2 middle = sum / static_cast<double>(city.network.plan().junctions.size());

    LaneId best{};
    float least_cost = std::numeric_limits<float>::max();
    for (std::uint32_t i = 0; i < city.network.lanes().size(); ++i) {
        const Lane& lane = city.network.lane(LaneId{i});
        if (lane.is_turn || city.network.road(lane.road).is_beyond_map) continue;
        const RoadClass road_class = city.network.road(lane.road).road_class;
        const bool is_avenue =
            road_class == RoadClass::primary || road_class == RoadClass::secondary;
        const float cost = city.lane_index.rect(i).distance_to(middle) +
                           (is_avenue ? 0.0f : 500.0f) + (lane.in_main_network ? 0 : widest_city) +
                           (slabs_of(city, lane.road).empty() ? 0.0f : 1000.0f) -
                           4 * std::min(to_metres(lane.length), 60.0f);
        if (cost < least_cost) best = LaneId{i};
        least_cost = std::min(least_cost, cost);
    }
    return city.network.pose_at({best, city.network.lane(best).length / 5});
}

void warn_of_idle_signals(City& city) {
    const RoadPlan& plan = city.network.plan();
    std::size_t idle =
        plan.signals.size() - std::min(plan.signals.size(), city.network.signals_in_use());
    if (idle > 0 && !plan.spells_out_turns()) {
        const std::vector<std::optional<JunctionId>> sites = sites_of_signals(plan);
        const std::optional<JunctionId> nowhere;
        if (const auto first = std::ranges::find(sites, nowhere); first != sites.end()) {
            const std::ptrdiff_t lost = std::ranges::count(sites, nowhere);
            const glm::vec2 place = plan.signals[first - sites.begin()];
            city.warnings.push_back(fmt::format(
                "Traffic signals near no junction, such as that at ({:.0f}, {:.0f}), left out: {}",
                place.x, place.y, lost));
            idle -= lost;
        }
    }
    if (idle > 0)
        city.warnings.push_back(
            fmt::format("Traffic signals that no traffic passes, left out: {}", idle));
}

}  // namespace

City build_city(CityPlan plan) {
    // Each step takes its own parts out of the plan.
    Streets streets = lay_streets(plan);
    Roadworks roadworks = lay_slabs(std::move(streets));
    Townscape townscape = build_beside(std::move(roadworks), plan);
    City city{list_static_objects(std::move(townscape))};
    lay_cycle_lanes(city);
    city.pvs_scene = pvs_scene_of(city);

    city.has_limits_in_miles = has_limits_in_miles(city.network.plan());
    city.name = std::move(plan.name);
    city.credit = std::move(plan.credit);
    city.georeference = plan.georeference;
    city.craft = std::move(plan.craft);
    city.warnings = std::move(plan.warnings);
    warn_of_idle_signals(city);
    if (city.network.traffic_metres() == 0)
        city.warnings.emplace_back(
            "No roads form a circuit that cars could keep driving, so there is no traffic.");

    if (!plan.baked.chunks.empty() && plan.baked.fingerprint == fingerprint_of(city.pvs_scene))
        city.baked = std::move(plan.baked);
    else if (!plan.baked.chunks.empty())
        city.warnings.emplace_back(
            "Its PVS was baked by another version, or for another style or driving side, so cells "
            "are baked anew as they are needed.");

    if (plan.start) plan.start->position.z += city.ground().at(plan.start->position);
    const auto start = plan.start
                           ? nearest_lane(city, *plan.start, LaneKind::any_road_lane, widest_city)
                           : std::nullopt;
    city.start = start ? city.network.pose_at(*start) : default_start(city);
    return city;
}

}  // namespace malecon
