#include <fmt/core.h>
#include <malecon/import/load.hpp>

#include "city/city.hpp"
#include "commands.hpp"
#include "text/names.hpp"

namespace malecon {

Report info(const Request& request) {
    const City city = build_city(load_plan(request.source.name, request.source.loading));
    double road_metres = 0;
    double lane_metres = 0;
    for (const Road& road : city.network.plan().roads) {
        const double length = length_of(road.centre);
        road_metres += length;
        lane_metres += length * road.lane_count();
    }
    std::uint64_t buildings = 0;
    float tallest = 0;
    for (const Building& building : city.buildings) {
        if (!building.is_counted) continue;
        ++buildings;
        for (const Solid& solid : building.solids) tallest = std::max(tallest, solid.top);
    }

    Report report;
    report.add("city", "City", city.name);
    report.add("credit", "Credit", city.credit);
    report.add("road_km", "Roads (km)", road_metres / 1000);
    report.add("lane_km", "Lanes (km)", lane_metres / 1000);
    report.add("default_cars", "Cars by default", std::uint64_t{default_fleet_size(city)});
    report.add("buildings", "Buildings", buildings);
    report.add("tallest_m", "Tallest building (m)", double{tallest});
    report.add("signals", "Signal nodes", city.network.plan().signals.size());
    report.add("driving_side", "Driving side",
               name_in(driving_side_names, city.network.plan().side));
    report.add("warnings", "Warnings", city.warnings);
    return report;
}

}  // namespace malecon
