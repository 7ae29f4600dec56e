#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "calls.hpp"

using namespace malecon;

namespace {

std::uint32_t number_of(std::optional<LaneId> lane) {
    return lane ? static_cast<std::uint32_t>(*lane) : MALECON_NO_LANE;
}

}  // namespace

MaleconStatus malecon_city_open(const MaleconSource* source, MaleconCity** city) {
    return guarded({{"source", source}, {"city", city}}, [&] {
        const MaleconSource& theirs = taken("source", source);
        if (theirs.name == nullptr) throw InputError("The source's name is null.");
        Source ours = Source::named(theirs.name);
        if (theirs.terrain != nullptr) ours.loading.terrain = {theirs.terrain};
        if (theirs.style != nullptr) ours.style = theirs.style;
        ours.loading.has_parked_cars = theirs.has_parked_cars != 0;
        *city = new MaleconCity{Stage(ours)};
    });
}

MaleconStatus malecon_city_new(const MaleconPlan* plan, MaleconCity** city) {
    return guarded({{"plan", plan}, {"city", city}},
                   [&] { *city = new MaleconCity{Stage(plan->whole())}; });
}

const char* malecon_city_warning(const MaleconCity* city, size_t index) {
    if (city == nullptr || index >= city->stage.warnings().size()) return nullptr;
    return city->stage.warnings()[index].c_str();
}

MaleconStatus malecon_city_info(const MaleconCity* city, MaleconCityInfo* info) {
    return guarded({{"city", city}, {"info", info}}, [&] {
        const CityMap& map = city->stage.map();
        const auto [least, most] = map.bounds();
        give("info", info,
             {0,
              static_cast<std::uint32_t>(map.lane_count()),
              static_cast<std::uint32_t>(map.lights().size()),
              static_cast<std::uint32_t>(map.object_count()),
              {least.x, least.y},
              {most.x, most.y},
              map.side() == DrivingSide::left ? 1 : 0,
              map.credit().c_str()});
    });
}

MaleconStatus malecon_city_start(const MaleconCity* city, uint64_t seed, MaleconPose* pose) {
    return guarded({{"city", city}, {"pose", pose}},
                   [&] { *pose = for_c(city->stage.map().start(seed)); });
}

MaleconStatus malecon_city_lane(const MaleconCity* city, uint32_t id, MaleconLane* lane) {
    return guarded({{"city", city}, {"lane", lane}}, [&] {
        thread_local LaneInfo ours;
        ours = city->stage.map().lane(LaneId{id});
        give(
            "lane", lane,
            {0, ours.is_turn ? 1 : 0, ours.has_traffic ? 1 : 0, ours.length, ours.width,
             ours.speed_limit, ours.stop_line, static_cast<std::uint32_t>(ours.junction),
             number_of(ours.left), number_of(ours.right), numbers_of(ours.exits), ours.exits.size(),
             glm::value_ptr(ours.centre.front()), ours.centre.size(), ours.road_name.c_str()});
    });
}

MaleconStatus malecon_city_route(const MaleconCity* city, uint32_t from, uint32_t to,
                                 const uint32_t** lanes, size_t* count) {
    return guarded({{"city", city}, {"lanes", lanes}, {"count", count}}, [&] {
        thread_local std::vector<LaneId> route;
        route = city->stage.map().route(LaneId{from}, LaneId{to});
        *lanes = numbers_of(route);
        *count = route.size();
    });
}

MaleconStatus malecon_city_mesh(const MaleconCity* city, uint32_t object, MaleconMesh* mesh) {
    return guarded({{"city", city}, {"mesh", mesh}}, [&] {
        thread_local std::vector<float> positions;
        thread_local std::vector<float> normals;
        thread_local std::vector<std::uint8_t> colours;
        const std::vector<MeshVertex> vertices = city->stage.map().mesh_of(ObjectId{object});
        positions.clear();
        normals.clear();
        colours.clear();
        for (const auto& [position, normal, colour] : vertices) {
            positions.insert(positions.end(), {position.x, position.y, position.z});
            normals.insert(normals.end(), {normal.x, normal.y, normal.z});
            colours.insert(colours.end(), {colour.red, colour.green, colour.blue});
        }
        give("mesh", mesh, {0, vertices.size(), positions.data(), normals.data(), colours.data()});
    });
}

MaleconStatus malecon_city_pose_on(const MaleconCity* city, uint32_t lane, float metres,
                                   MaleconPose* pose) {
    return guarded({{"city", city}, {"pose", pose}},
                   [&] { *pose = for_c(city->stage.map().pose_on(LaneId{lane}, metres)); });
}

MaleconStatus malecon_city_nearest_lane(const MaleconCity* city, const MaleconPose* pose,
                                        float within, MaleconLanePosition* position) {
    return guarded({{"city", city}, {"pose", pose}, {"position", position}}, [&] {
        const LanePosition found = city->stage.map()
                                       .nearest_lane(from_c(*pose), within)
                                       .value_or(LanePosition{LaneId{MALECON_NO_LANE}});
        give("position", position,
             {0, number_of(found.lane), found.along, found.left, for_c(found.pose)});
    });
}

MaleconStatus malecon_city_light(const MaleconCity* city, uint32_t index, MaleconLight* light) {
    return guarded({{"city", city}, {"light", light}}, [&] {
        const std::span<const TrafficLight> lights = city->stage.map().lights();
        if (index >= lights.size())
            throw InputError(
                fmt::format("The index is {}, and the city has {} lights.", index, lights.size()));
        const auto& [turn, from, junction, stop_line] = lights[index];
        give("light", light,
             {0, number_of(turn), number_of(from), static_cast<std::uint32_t>(junction),
              for_c(stop_line)});
    });
}

MaleconStatus malecon_city_ground(const MaleconCity* city, float x, float y, float* height) {
    return guarded({{"city", city}, {"height", height}}, [&] {
        *height = city->stage.map().ground_at({x, y});
    });
}

MaleconStatus malecon_city_first_hit(const MaleconCity* city, const float* from, const float* to,
                                     float* share) {
    return guarded({{"city", city}, {"from", from}, {"to", to}, {"share", share}}, [&] {
        const glm::vec3 start = glm::make_vec3(from);
        const glm::vec3 end = glm::make_vec3(to);
        const std::optional<glm::vec3> hit = city->stage.map().first_hit(start, end);
        *share = hit ? glm::distance(start, *hit) / glm::distance(start, end) : INFINITY;
    });
}

MaleconStatus malecon_city_options(const MaleconCity* city, MaleconOptions* options) {
    return guarded({{"city", city}, {"options", options}}, [&] {
        const SessionOptions ours = city->stage.options();
        const Settings& settings = ours.settings;
        give("options", options,
             {0, ours.seed, settings.cars, settings.people, settings.algorithm.tbv ? 1 : 0,
              settings.algorithm.relocation ? 1 : 0, ours.seat.lens.range, settings.sensor_range, 0,
              ours.seat.lens.aspect, ours.seat.is_in_cockpit ? 1 : 0, ours.autopilot ? 1 : 0, 0,
              nullptr, nullptr, nullptr});
    });
}

void malecon_city_free(MaleconCity* city) { delete city; }
void malecon_snapshot_free(MaleconSnapshot* snapshot) { delete snapshot; }
