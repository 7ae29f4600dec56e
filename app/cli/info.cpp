#include <fmt/format.h>

#include "city/city.hpp"
#include "city/roads/coverage.hpp"
#include "city/roads/streets.hpp"
#include "commands.hpp"
#include "text/names.hpp"
#include "town/town_file.hpp"

namespace malecon {

namespace {

/// Of the map's own roads. Lengths are in kilometres.
struct RoadTotals {
    double roads = 0;
    double lanes = 0;
    double pavements = 0;
    double beyond_map = 0;
    std::map<Coverage, double> by_coverage;
    std::map<long, double> lanes_by_limit;
    float lowest = std::numeric_limits<float>::max();
    float highest = std::numeric_limits<float>::lowest();

    explicit RoadTotals(const RoadNetwork& network) {
        const std::vector<Coverage> coverage = coverage_of(network);
        for (std::size_t i = 0; i < coverage.size(); ++i)
            add(network.plan().roads[i], coverage[i],
                is_one_direction_of_two(network.plan(), network.plan().roads[i]) ? 1 : 2);
    }

    void add(const Road& road, Coverage coverage, int kerbs) {
        const double length = length_of(road.centre) / 1000;
        (road.is_beyond_map ? beyond_map : roads) += length;
        if (road.is_beyond_map) return;
        by_coverage[coverage] += length;
        if (has_pavement(road)) pavements += kerbs * length;
        for (const bool is_backward : {false, true}) {
            const int count =
                is_backward ? road.lanes_backward : road.lanes_forward + road.lanes_both_ways;
            if (count == 0) continue;
            const double own = length * count / (road.is_single_track ? 2 : 1);
            lanes += own;
            lanes_by_limit[std::lround(road.limit(is_backward) / kilometres_per_hour)] += own;
        }
        for (const glm::vec3 point : road.centre) {
            lowest = std::min(lowest, point.z);
            highest = std::max(highest, point.z);
        }
    }
};

void add_roads(Report& report, const City& city) {
    RoadTotals totals(city.network);
    double footways = 0;
    for (const FootwayPiece& piece : city.footways) footways += glm::distance(piece.from, piece.to);
    report.add("road_km", "Roads (km)", totals.roads);
    report.add("lane_km", "Lanes (km)", totals.lanes);
    report.add("traffic_km", "Roads with traffic (km)", totals.by_coverage[Coverage::driven]);
    report.add("no_traffic_km/closed", "Without: closed to cars",
               totals.by_coverage[Coverage::closed]);
    report.add("no_traffic_km/service", "  service roads to nowhere",
               totals.by_coverage[Coverage::service]);
    report.add("no_traffic_km/cul_de_sac", "  culs-de-sac",
               totals.by_coverage[Coverage::cul_de_sac]);
    report.add("no_traffic_km/cut_off", "  with no way in, or none out",
               totals.by_coverage[Coverage::cut_off]);
    report.add("beyond_map_km", "Roads added beyond the map (km)", totals.beyond_map);
    Report::Tally limits;
    for (const auto& [limit, length] : totals.lanes_by_limit)
        limits.emplace_back(std::to_string(limit), length);
    report.add("limits", "Lanes (km) by limit (km/h)", limits);
    report.add("walkway_km", "Pavements and footways (km)", totals.pavements + footways / 1000);
    report.add("ground_m/least", "Lowest road (m)", double{totals.lowest});
    report.add("ground_m/most", "Highest road (m)", double{totals.highest});
}

double water_in(const City& city) {
    std::vector<Region> waters;
    for (const Area& area : city.areas)
        if (is_water(area.cover)) waters.emplace_back(area.shape);
    return Region::union_of(std::move(waters)).area();
}

/// Without a roof that only the style has put above it.
float mapped_top_of(const Solid& solid) {
    const Mapped& mapped = solid.mapped;
    const bool has_own_roof =
        mapped.height == Mapped::Height::with_roof || mapped.roof_shape || mapped.roof_height;
    return solid.top + (has_own_roof ? solid.roof.height : 0);
}

}  // namespace

Report info(const Request& request) {
    const City city =
        build_city(load_city(request.source.name, request.source.loading, request.source.style));
    std::uint64_t buildings = 0;
    float tallest = 0;
    for (const Building& building : city.buildings) {
        if (!building.is_counted) continue;
        ++buildings;
        for (const Solid& solid : building.solids)
            tallest = std::max(tallest, mapped_top_of(solid) -
                                            city.ground().at(bounds_of(solid.footprint).centre()));
    }

    Report report;
    report.add("city", "City", city.name);
    report.add("credit", "Credit", city.credit);
    add_roads(report, city);
    report.add("default_cars", "Cars by default", std::uint64_t{default_fleet_size(city)});
    report.add("default_people", "People by default", std::uint64_t{default_crowd_size(city)});
    report.add("buildings", "Buildings", buildings);
    report.add("tallest_m", "Tallest building (m)", double{tallest});
    report.add("style", "Style", city.style.name);
    report.add("shops", "Shops", city.shops.size());
    report.add("water_km2", "Water (km2)", water_in(city) / 1e6);
    report.add("signals", "Signals in use", city.network.signals_in_use());
    report.add("driving_side", "Driving side",
               name_in(driving_side_names, city.network.plan().side));
    report.add("warnings", "Warnings", city.warnings);
    return report;
}

}  // namespace malecon
