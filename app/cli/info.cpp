// Opening a city, and saying what it holds.
#include <fmt/core.h>
#include <malecon/import/load.hpp>

#include "commands.hpp"
#include "names.hpp"

namespace malecon {
namespace {

City load_city(const Options& options) {
    return build_city(load_plan(options.city, options.loading));
}

}  // namespace

void print_warnings(const City& city) {
    for (const std::string& warning : city.warnings)
        fmt::print(stderr, "malecon: warning: {}\n", warning);
}

City open_city(const Options& options) {
    City city = load_city(options);
    print_warnings(city);
    return city;
}

Report info(const Options& options) {
    const City city = load_city(options);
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
