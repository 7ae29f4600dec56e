#include <malecon/engine/city_map.hpp>
#include <malecon/traffic/ways.hpp>

#include "city/plan_faults.hpp"
#include "lights.hpp"
#include "mesh/scenery.hpp"
#include "sight/scenery_rays.hpp"
#include "soundness.hpp"

namespace malecon {
namespace {

void check_object(const City& city, ObjectId object) {
    Limits().within("object", index_of(object), 0, city.objects.size() - 1).enforce();
}

LanePosition position_beside(const RoadNetwork& network, LanePlace place, glm::vec3 point) {
    const Pose pose = network.pose_at(place);
    return {place.lane, to_metres(place.offset), cross(pose.forward(), point - pose.position),
            pose};
}

}  // namespace

struct CityMap::Parts {
    std::shared_ptr<const City> city;
    Lazy<std::vector<TrafficLight>> lights{};
    std::mutex mutex{};  // for the rays
    std::optional<SceneryRays> rays{};
};

CityMap::CityMap(CityPlan plan)
    : CityMap(std::make_shared<const City>(build_city(checked(std::move(plan))))) {}
CityMap::CityMap(std::shared_ptr<const City> city) : parts_(std::make_shared<Parts>()) {
    parts_->city = std::move(city);
}

const City& CityMap::city() const { return *parts_->city; }
std::span<const std::string> CityMap::warnings() const { return city().warnings; }
const std::string& CityMap::credit() const { return city().credit; }
Rect CityMap::bounds() const { return city().grid.bounds(); }
DrivingSide CityMap::side() const { return city().network.plan().side; }
std::uint32_t CityMap::usual_cars() const { return default_fleet_size(city()); }
Pose CityMap::start() const { return city().start; }

Pose CityMap::start(std::uint64_t seed) const {
    constexpr int tries = 200;
    constexpr float room = 8;  // metres from either end of its lane
    const RoadNetwork& network = city().network;
    Random random(seed, 0x57a47);
    for (int i = 0; i < tries && network.traffic_metres() > 0; ++i) {
        const LanePlace place = network.random_place(random);
        const Lane& lane = network.lane(place.lane);
        const float along = to_metres(place.offset);
        if (!network.road(lane.road).is_beyond_map && !lane.is_service && lane.carries_traffic() &&
            (i > tries / 2 ||
             (lane.in_main_network && along > room && along < lane.metres() - room)))
            return network.pose_at(place);
    }
    return start();
}

std::size_t CityMap::lane_count() const { return city().network.lanes().size(); }

LaneInfo CityMap::lane(LaneId id) const {
    const RoadNetwork& network = city().network;
    const Lane& lane = checked_lane(network, id);
    const Road& road = network.road(lane.road);
    LaneInfo info{.is_turn = lane.is_turn,
                  .has_traffic = lane.exit_count > 0,
                  .length = lane.metres(),
                  .width = road.lane_width,
                  .speed_limit = lane.speed_limit,
                  .stop_line = lane.is_turn ? lane.metres() : network.stop_line(id),
                  .junction = lane.junction,
                  .road_name = road.name};
    if (lane.from_kerb > 0) info.right = static_cast<LaneId>(index_of(id) - 1);
    if (lane.from_kerb + 1 < lane.abreast) info.left = static_cast<LaneId>(index_of(id) + 1);
    if (side() == DrivingSide::left) std::swap(info.left, info.right);
    for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
        info.exits.push_back(lane.exit(choice));
    for (const LanePoint& point : network.points(id)) info.centre.push_back(point.pose.position);
    return info;
}

Pose CityMap::pose_on(LaneId id, float metres) const {
    const RoadNetwork& network = city().network;
    Limits().within("metres", metres, -1e9f, 1e9f).enforce();
    return network.pose_at(
        network.place_at(id, std::min(metres, checked_lane(network, id).metres())));
}

std::optional<LanePosition> CityMap::nearest_lane(const Pose& pose, float within) const {
    constexpr float much_nearer = 1;  // metres, for a lane with no traffic to be chosen
    limits_of(pose).within("within", within, 0, widest_city, "m").enforce();
    std::optional<LanePosition> best;
    const auto gap = [&](const LanePosition& found) {
        return glm::distance(found.pose.position, pose.position);
    };
    for (const LaneKind kind : {LaneKind::with_traffic, LaneKind::any_road_lane})
        if (const std::optional<LanePlace> place =
                malecon::nearest_lane(city(), pose, kind, within))
            if (const LanePosition found = position_beside(city().network, *place, pose.position);
                !best || gap(found) + much_nearer < gap(*best))
                best = found;
    return best;
}

std::vector<LaneId> CityMap::route(LaneId from, LaneId to) const {
    const RoadNetwork& network = city().network;
    checked_lane(network, from);
    const bool ends_in_a_turn = checked_lane(network, to).is_turn;
    if (from == to) return {from};
    const LaneId goal = ends_in_a_turn ? network.entries(to).front() : to;
    std::vector<LaneId> way{from};
    if (from != goal)
        way = find_way(network, {from, [&](LaneId lane, float /*seconds*/, float /*metres*/) {
                                     return lane == goal;
                                 }});
    if (ends_in_a_turn && !way.empty()) way.push_back(to);
    return way;
}

std::span<const TrafficLight> CityMap::lights() const {
    return parts_->lights.get([&network = city().network] {
        std::vector<TrafficLight> lights;
        for (const Lane& turn : network.lanes()) {
            if (!turn.signal.exists()) continue;
            const LaneId from = network.entries(network.id_of(turn)).front();
            lights.push_back({network.id_of(turn), from, turn.junction,
                              network.pose_at(network.place_at(from, network.stop_line(from)))});
        }
        return lights;
    });
}

std::size_t CityMap::object_count() const { return city().objects.size(); }

Box CityMap::bounds_of(ObjectId object) const {
    check_object(city(), object);
    return city().objects[index_of(object)].bounds;
}

std::vector<MeshVertex> CityMap::mesh_of(ObjectId object) const {
    check_object(city(), object);
    std::vector<MeshVertex> mesh;
    for (const std::vector<Vertex>& vertices : malecon::mesh_of(city(), object).vertices)
        for (const Vertex& vertex : vertices)
            mesh.push_back({vertex.position, vertex.normal, vertex.colour});
    return mesh;
}

float CityMap::ground_at(glm::vec2 place) const {
    limits_of(glm::vec3(place, 0)).enforce("The place");
    return city().ground().at(place);
}

std::optional<glm::vec3> CityMap::first_hit(glm::vec3 from, glm::vec3 to) const {
    limits_of(from).enforce("The line's start");
    limits_of(to).enforce("The line's end");
    const std::scoped_lock lock(parts_->mutex);
    if (!parts_->rays) parts_->rays.emplace(city());
    const std::optional<SceneryRays::Hit> hit = parts_->rays->first_hit(from, to);
    return hit ? std::optional(hit->place) : std::nullopt;
}

}  // namespace malecon
