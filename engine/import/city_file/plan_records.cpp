#include "plan_records.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "city/city.hpp"
#include "city/plan_faults.hpp"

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
        if (format_ >= 6) (*this)(plan.ground);
        if (format_ >= 7)
            (*this)(plan.footways, plan.crossings, plan.attractions, plan.has_parked_cars);
        if (format_ >= 8) (*this)(plan.style, plan.shops, plan.props);
    }
    void transfer(Style& style) {
        auto& [name, designs, land, streets, signs, paints, sky] = style;
        (*this)(name, designs, land.soil, land.grass, land.water, land.trees, land.leaves);
        (*this)(streets.asphalt, streets.pavement, streets.kerb, streets.centre_line, streets.dash,
                streets.gap, streets.crossing, streets.kerb_lines, streets.kerb_stripes);
        (*this)(signs.lamp, signs.posts, signs.signals, signs.give_way, signs.street_names,
                signs.shops, signs.awnings);
        (*this)(paints.cars, paints.buses, paints.taxis);
        for (SkyKey& key : sky)
            if (format_ >= 9)
                (*this)(key.sunlight, key.skylight, key.zenith, key.horizon, key.glow, key.haze);
    }
    void transfer(Design& design) {
        (*this)(design.kinds, design.masonry, design.windows, design.ground_floor, design.ornaments,
                design.bay, design.storey, design.storeys, design.walls, design.trims,
                design.joinery, design.roofs, design.roof_colours, design.pitch, design.rooftop);
    }
    void transfer(Roof& roof) {
        (*this)(roof.shape, roof.height, roof.facing, roof.rooftop, roof.colour);
    }
    void transfer(Mapped& mapped) {
        (*this)(mapped.height, mapped.colour, mapped.masonry, mapped.roof_shape, mapped.roof_height,
                mapped.roof_facing, mapped.roof_colour);
    }
    void transfer(Shop& shop) { (*this)(shop.position, shop.name); }
    void transfer(Prop& prop) { (*this)(prop.kind, prop.line, prop.height); }
    void transfer(Footway& way) { (*this)(way.centre, way.width, way.has_steps); }
    void transfer(FootCrossing& crossing) { (*this)(crossing.position, crossing.is_marked); }
    void transfer(Attraction& attraction) { (*this)(attraction.position, attraction.kind); }
    void transfer(Kerbside& side) { (*this)(side.parking, side.has_cycle_lane, side.is_walked); }
    void transfer(HeightField& field) {
        (*this)(field.origin, field.spacing, field.size.x, field.size.y, field.heights);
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
        if (format_ >= 4) (*this)(roads.route_bans, roads.barriers, roads.open_ends);
        if (format_ >= 5) (*this)(roads.bus_stops);
        if (format_ >= 10) (*this)(roads.is_exact);
    }
    void transfer(RouteBan& ban) { (*this)(ban.roads); }
    void transfer(Barrier& barrier) { (*this)(barrier.road, barrier.metres); }
    void transfer(OpenEnd& end) { (*this)(end.road, end.is_at_end); }
    void transfer(LaneRule& rule) { (*this)(rule.use, rule.arrows.bits); }
    void transfer(Connection& turn) {
        (*this)(turn.from.road, turn.from.lane, turn.to.road, turn.to.lane, turn.rank,
                turn.signal.cycle, turn.signal.offset, turn.signal.green);
        if (format_ >= 10) (*this)(turn.from.is_backward, turn.to.is_backward, turn.path);
    }
    void transfer(TurnBan& ban) { (*this)(ban.from, ban.via, ban.to); }
    void transfer(Junction& junction) {
        (*this)(junction.position, junction.activity);
        if (format_ >= 4) (*this)(junction.is_mini_roundabout);
        if (format_ >= 9) (*this)(junction.greens, junction.first_green);
    }
    void transfer(Road& road) {
        (*this)(road.from, road.to, road.centre, road.lanes_forward, road.lanes_backward,
                road.lane_width, road.speed_limit, road.road_class, road.is_roundabout, road.name);
        if (format_ >= 2) (*this)(road.sign_at_end, road.sign_at_start);
        if (format_ >= 4)
            (*this)(road.speed_limit_backward, road.rules_forward, road.rules_backward,
                    road.lanes_both_ways, road.is_single_track);
        if (format_ >= 5) (*this)(road.paving);
        if (format_ >= 6) (*this)(road.structure, road.is_rural);
        if (format_ >= 7) (*this)(road.kerbsides[0], road.kerbsides[1]);
    }
    void transfer(Building& building) {
        (*this)(building.solids, building.colour, building.facade, building.is_counted);
        if (format_ >= 8) (*this)(building.kind);
        if (format_ >= 9) (*this)(building.facets);
    }
    void transfer(Facet& facet) {
        (*this)(facet.corners[0], facet.corners[1], facet.corners[2], facet.colour);
    }
    void transfer(Solid& solid) {
        (*this)(solid.footprint.rings, solid.base, solid.top);
        if (format_ >= 8) (*this)(solid.roof, solid.colour, solid.design, solid.mapped);
    }
    void transfer(Colour& colour) { (*this)(colour.red, colour.green, colour.blue); }
    void transfer(Area& area) { (*this)(area.shape.rings, area.cover); }
    void transfer(Tree& tree) {
        (*this)(tree.position, tree.height, tree.kind);
        if (format_ >= 8) (*this)(tree.is_of_any_kind);
    }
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
    if (const std::optional<std::string> fault = fault_in(plan)) throw BadBytes(*fault);
    return plan;
}

}  // namespace malecon
