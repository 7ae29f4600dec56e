#include "underground.hpp"

#include "city/objects/extents.hpp"
#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"

namespace malecon {
namespace {

Box hollow_of(const Slab& slab) {
    return {slab.ground(), slab.bottom(), slab.top() + tunnel_height};
}

HeightRange heights_of_objects(const City& city) {
    HeightRange heights;
    for (const StaticObject& object : city.objects)
        heights.add({object.bounds.bottom, object.bounds.top});
    return heights;
}

class Explorer {
public:
    Explorer(const City& city, Tunnels& tunnels) : city_(city), tunnels_(tunnels) {}

    void add_regions() {
        for (std::uint32_t i = 0; i < city_.network.plan().roads.size(); ++i) {
            std::vector<Tunnels::Room> rooms;
            for (const Slab& slab : slabs_of(city_, RoadId{i}))
                if (is_roofed(slab))
                    rooms.push_back({slab.outline(), slab.top(), slab.bottom() + tunnel_height});
            if (!rooms.empty()) regions_[RoadId{i}] = tunnels_.add_region(std::move(rooms));
        }
    }

    void add_objects() const {
        using Kind = StaticObject::Kind;
        for (std::uint32_t i = 0; i < city_.objects.size(); ++i) {
            const auto& [kind, index, bounds] = city_.objects[i];
            if (kind == Kind::ground)  // its underside shows through any crack
                for (const auto& [road, region] : regions_) tunnels_.put(ObjectId{i}, region);
            if (kind != Kind::structure && kind != Kind::fitting) continue;
            const auto region =
                regions_.find(kind == Kind::fitting ? city_.fittings[index].road : RoadId{index});
            if (region != regions_.end()) tunnels_.put(ObjectId{i}, region->second);
        }
    }

    void add_openings() const {
        for (const auto& [road, region] : regions_) {
            Openings openings;
            for (const Slab& slab : slabs_of(city_, road)) {
                if (!is_roofed(slab)) continue;
                find_neighbours(slab, openings);
                find_gaps(slab, openings);
            }
            for (const auto& [to, box] : openings) tunnels_.open(region, box, to);
        }
    }

private:
    using Openings = std::vector<std::pair<std::optional<RegionId>, Box>>;

    static void note(Openings& openings, std::optional<RegionId> to, const Box& box) {
        for (auto& [known_to, known] : openings)
            if (known_to == to && known.ground.overlaps(box.ground)) return known.add(box);
        openings.emplace_back(to, box);
    }

    /// A trench leads out. So may a tunnel that cuts into this one at another level, since
    /// its walls are then not whole.
    void find_neighbours(const Slab& slab, Openings& openings) const {
        constexpr float touching = 0.3f;  // metres
        constexpr float same_level = 0.8f;
        const Box own = hollow_of(slab);
        city_.slab_index.for_each_in(own.ground.grown(touching), [&](std::uint32_t index) {
            const Slab& other = city_.slabs[index];
            const Box theirs = hollow_of(other);
            if (theirs.bottom > own.top || (is_roofed(other) && theirs.top < own.bottom) ||
                !is_sunken(other))
                return;
            const Rect near = theirs.ground.grown(touching);
            const Rect shared{glm::max(own.ground.min, near.min),
                              glm::min(own.ground.max, near.max)};
            const bool goes_on =
                is_roofed(other) && std::abs(other.height_at(shared.centre()) -
                                             slab.height_at(shared.centre())) < same_level;
            if (goes_on && other.road == slab.road) return;
            note(openings, goes_on ? std::optional(regions_.at(other.road)) : std::nullopt,
                 {shared, own.bottom, own.top});
        });
    }

    /// Where a wall has given way to a lane, and nothing lies beyond.
    void find_gaps(const Slab& slab, Openings& openings) const {
        constexpr float stride = 1;  // metres
        for_each_edge(slab.outline(), [&](glm::vec2 from, glm::vec2 to) {
            const int steps = static_cast<int>(std::ceil(glm::distance(from, to) / stride));
            for (int i = 0; i < steps; ++i) {
                const glm::vec2 place =
                    glm::mix(from, to, (static_cast<float>(i) + 0.5f) / static_cast<float>(steps));
                const glm::vec2 beyond = place - left_of(glm::normalize(to - from)) * 0.05f;
                const float z = slab.height_at(place);
                if (!is_near_slab(city_, beyond, 0, z - 1, z + 1) &&
                    is_in_traffics_way(city_, place, z, z + tunnel_height))
                    note(openings, std::nullopt,
                         {Rect::around(place, stride), z, z + tunnel_height});
            }
        });
    }

    const City& city_;
    Tunnels& tunnels_;
    std::map<RoadId, RegionId> regions_;
};

}  // namespace

std::unique_ptr<Tunnels> tunnels_of(const City& city, std::span<const Box> boxes) {
    const HeightRange heights = heights_of_objects(city);
    auto tunnels =
        std::make_unique<Tunnels>(boxes, Box{city.grid.bounds(), heights.low, heights.high});
    Explorer explorer(city, *tunnels);
    explorer.add_regions();
    explorer.add_objects();
    explorer.add_openings();
    return tunnels;
}

Occluders occluders_of(const City& city) {
    if (!city.street_tiles.empty() || !city.ground().is_flat()) {
        // Among hills, no tunnel runs under an occluder.
        return {city.pvs_scene.blocks().occluders(),
                city.ground().is_flat() ? lintel_level : heights_of_objects(city).low};
    }
    // No road comes to the surface.
    std::vector<Region> hollows;
    for (const Slab& slab : city.slabs) hollows.push_back(region_of(slab).grown(occluder_margin));
    Occluders pillars{{}, city.objects.back().bounds.bottom};
    for (Polygon& pillar :
         (Region(polygon_of(city.grid.bounds())) - Region::union_of(std::move(hollows))).polygons())
        pillars.prisms.push_back({std::move(pillar), soil_level});
    return pillars;
}

}  // namespace malecon
