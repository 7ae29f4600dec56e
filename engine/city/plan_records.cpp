#include "plan_records.hpp"

#include <algorithm>

#include <malecon/engine/city.hpp>

#include "bytes.hpp"

namespace malecon {
namespace {

template <class Stream>
class Records : public RecordsOf<Records<Stream>, Stream> {
public:
    Records(Stream& stream, std::uint32_t format)
        : RecordsOf<Records, Stream>(stream), format_(format) {}
    using RecordsOf<Records, Stream>::transfer;

    void transfer(CityPlan& plan) {
        (*this)(plan.credit, plan.roads, plan.buildings, plan.areas, plan.trees, plan.roads.signals,
                plan.start, plan.warnings, plan.baked);
        if (format_ >= 3) (*this)(plan.lining, plan.fittings, plan.craft, plan.georeference);
    }
    void transfer(Georeference& earth) {
        (*this)(earth.meridian, earth.scale, earth.shift.x, earth.shift.y);
    }
    void transfer(Fitting& fitting) {
        (*this)(fitting.kind, fitting.road, fitting.pose, fitting.length);
    }
    void transfer(CraftRoutes& routes) { (*this)(routes.kind, routes.count, routes.lanes); }
    void transfer(RoadPlan& roads) {
        (*this)(roads.side, roads.junctions, roads.roads);
        if (format_ >= 2) (*this)(roads.bans, roads.connections);
    }
    void transfer(Connection& turn) {
        (*this)(turn.from.road, turn.from.lane, turn.to.road, turn.to.lane, turn.rank,
                turn.signal.cycle, turn.signal.offset, turn.signal.green);
    }
    void transfer(TurnBan& ban) { (*this)(ban.from, ban.via, ban.to); }
    void transfer(Junction& junction) { (*this)(junction.position, junction.activity); }
    void transfer(Road& road) {
        (*this)(road.from, road.to, road.centre, road.lanes_forward, road.lanes_backward,
                road.lane_width, road.speed_limit, road.road_class, road.is_roundabout, road.name);
        if (format_ >= 2) (*this)(road.sign_at_end, road.sign_at_start);
    }
    void transfer(Building& building) {
        (*this)(building.solids, building.colour, building.facade, building.is_counted);
    }
    void transfer(Solid& solid) { (*this)(solid.footprint.rings, solid.base, solid.top); }
    void transfer(Colour& colour) { (*this)(colour.red, colour.green, colour.blue); }
    void transfer(Area& area) { (*this)(area.shape.rings, area.cover); }
    void transfer(Tree& tree) { (*this)(tree.position, tree.height, tree.kind); }
    void transfer(Pose& pose) { (*this)(pose.position, pose.heading); }
    void transfer(std::pair<std::uint32_t, std::string>& chunk) {
        (*this)(chunk.first, chunk.second);
    }
    void transfer(BakedPvs& baked) {
        std::vector<std::pair<std::uint32_t, std::string>> chunks(baked.chunks.begin(),
                                                                  baked.chunks.end());
        (*this)(baked.method, baked.range, baked.fingerprint, chunks);
        baked.chunks = {std::make_move_iterator(chunks.begin()),
                        std::make_move_iterator(chunks.end())};
    }

private:
    std::uint32_t format_;
};

bool is_sound(const Polygon& polygon) {
    return !polygon.rings.empty() &&
           std::ranges::all_of(polygon.rings, [](const Ring& ring) { return ring.size() >= 3; });
}

void check(const RoadPlan& plan) {
    constexpr int most_lanes = 32;
    for (const Road& road : plan.roads)
        if (index_of(std::max(road.from, road.to)) >= plan.junctions.size() ||
            road.centre.size() < 2 || road.lanes_forward < 1 || road.lanes_backward < 0 ||
            std::max(road.lanes_forward, road.lanes_backward) > most_lanes ||
            road.lane_width <= 0 || road.speed_limit <= 0 || road.road_class > RoadClass::service)
            throw BadBytes("a road is malformed");
    for (const Connection& turn : plan.connections)
        if (index_of(std::max(turn.from.road, turn.to.road)) >= plan.roads.size() ||
            std::min(turn.from.lane, turn.to.lane) < 0 || turn.rank > Rank::major ||
            (turn.signal.exists() && turn.signal.green == 0))
            throw BadBytes("a connection is malformed");
    if (plan.side > DrivingSide::left) throw BadBytes("it has no driving side");
}

void check(const CityPlan& plan) {
    constexpr std::uint32_t most_craft = 100'000;
    check(plan.roads);
    for (const CraftRoutes& routes : plan.craft) {
        check(routes.lanes);
        const auto is_astray = [](const Road& lane) {
            return std::ranges::any_of(
                lane.centre, [](glm::vec3 point) { return glm::length(point) > widest_city; });
        };
        if (routes.kind > CraftKind::aeroplane || routes.count > most_craft ||
            std::ranges::any_of(routes.lanes.roads, is_astray))
            throw BadBytes("a route is malformed");
    }
    if (plan.georeference && plan.georeference->scale <= 0)
        throw BadBytes("its projection is malformed");
    for (const Fitting& fitting : plan.fittings)
        if (index_of(fitting.road) >= plan.roads.roads.size() || fitting.length <= 0)
            throw BadBytes("a fitting is malformed");
    for (const Building& building : plan.buildings)
        if (!std::ranges::all_of(building.solids, is_sound, &Solid::footprint))
            throw BadBytes("a building is malformed");
    if (!std::ranges::all_of(plan.areas, is_sound, &Area::shape))
        throw BadBytes("an area is malformed");
}

}  // namespace

std::string encode(const CityPlan& plan) {
    CityPlan copy = plan;
    Writer out;
    Records<Writer>{out, city_format}(copy);
    return std::move(out.bytes);
}

CityPlan decode(std::string_view bytes, std::uint32_t format) {
    CityPlan plan;
    Reader in(bytes);
    Records<Reader>{in, format}(plan);
    if (!in.rest().empty()) throw BadBytes("it holds more than a city");
    check(plan);
    return plan;
}

}  // namespace malecon
