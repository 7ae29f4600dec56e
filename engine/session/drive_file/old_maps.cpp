#include "old_maps.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>

namespace malecon {
namespace {

/// As format 1 has it. It tells apart any two plans that are not the same to drive.
std::uint64_t hash_of(const CityPlan& plan) {
    std::uint64_t hash = index_of(plan.roads.side);
    const auto add = [&](glm::vec3 point) {
        for (const int axis : {0, 1, 2})
            hash = mix(hash, static_cast<std::uint64_t>(std::lround(point[axis] * 10)));
    };
    for (const Road& road : plan.roads.roads) {
        add(road.centre.front());
        add(road.centre.back());
        add({road.lanes_forward, road.lanes_backward, road.speed_limit});
    }
    for (const glm::vec2 signal : plan.roads.signals) add({signal, 0});
    for (const Building& building : plan.buildings)
        for (const Solid& solid : building.solids)
            add({bounds_of(solid.footprint).centre(), solid.top});
    return hash;
}

std::string found_again(const std::filesystem::path& path, const std::filesystem::path& recording) {
    const std::filesystem::path beside = recording.parent_path() / path.filename();
    std::error_code unheeded;
    if (path.empty() || std::filesystem::exists(path, unheeded)) return path;
    if (std::filesystem::exists(beside, unheeded)) return beside;
    throw InputError(fmt::format(
        "{} was recorded with {}, which is not there. Put that beside it, or give --city.",
        recording.string(), path.string()));
}

}  // namespace

std::pair<std::string, LoadOptions> find_old_map(const Recording& recording,
                                                 const std::string& given) {
    const Recording::OldMap& map = *recording.header().old_map;
    std::string name = given;
    if (name.empty())
        name = is_built_in_city(map.name) ? map.name : found_again(map.name, recording.path());
    if (name.ends_with(".city"))  // which is cropped already, and has its buildings
        return {name, {.side = map.loading.side}};
    return {
        name,
        {map.loading.side, map.loading.box, found_again(map.loading.buildings, recording.path())}};
}

CityPlan load_old_map(const Recording& recording, const std::string& given, bool& differs) {
    const auto [name, loading] = find_old_map(recording, given);
    CityPlan plan = load_plan(name, loading);
    differs = hash_of(plan) != recording.header().old_map->hash;
    try {
        if (recording.header().scenario) recording.header().scenario->prepare(plan);
    } catch (const InputError& error) {
        plan.warnings.emplace_back(error.what());
    }
    return plan;
}

void check_roads_lie_under(const Recording& recording, const City& city) {
    constexpr float near_a_lane = 4;     // metres
    constexpr float least_share = 0.8f;  // a driver may leave the road now and then
    float samples = 0;
    float on_roads = 0;
    for (Tick tick = 1; tick <= recording.length(); tick += ticks_per_segment) {
        const Pose pose = recording.segment_with(tick).at(tick).driver.car.pose;
        ++samples;
        if (is_near_lane(city, pose.position, near_a_lane, near_a_lane)) ++on_roads;
    }
    if (on_roads < least_share * samples)
        throw InputError(fmt::format(
            "{} was recorded in another city than {}. Give --city the map as it was then: {}.",
            recording.path().string(), city.name, recording.header().old_map->name));
}

}  // namespace malecon
