#include "tunnel_sight.hpp"

#include <algorithm>

#include "city/roads/structures.hpp"

namespace malecon {

TunnelSight::TunnelSight(const City& city, StaticCuller& culler)
    : city_(city),
      culler_(culler),
      ground_(city.slabs.empty() ? Grid{{}, grid_cell_size, {1, 1}} : city.grid) {
    if (!city.slabs.empty()) selection_.objects.reserve(city.objects.size());
}

/// A car is within the bounds of the street or the structure that it drives on, so it can show
/// only where those do.
const PatchSet* TunnelSight::ground_seen_from(std::span<const View> views) {
    constexpr float overhang = 2;  // metres of a car, past its slabs
    if (city_.slabs.empty() || !std::ranges::all_of(views, [&](const View& view) {
            return city_.ground().rise_of(view.eye) < 0 && culler_.tunnels().region_at(view.eye);
        }))
        return nullptr;
    ground_.clear();
    for (const View& view : views) {
        selection_.objects.clear();
        culler_.tunnels().cull(view, selection_);
        for (const ObjectId object : selection_.objects) {
            const auto& [kind, index, bounds] = city_.objects[index_of(object)];
            if (kind == StaticObject::Kind::street_tile) add(bounds.ground);
            if (kind == StaticObject::Kind::structure)
                for (const Slab& slab : slabs_of(city_, RoadId{index}))
                    add(slab.ground().grown(overhang));
        }
    }
    return &ground_;
}

void TunnelSight::add(const Rect& area) { ground_.add(PatchRect::fine(city_.grid, area)); }

bool TunnelSight::encloses(const Car& car, const Occlusion& occlusion) const {
    if (city_.ground().rise_of(car.pose.position) > -roof_depth) return false;
    const auto key_of = [&](ObjectId object) {
        const StaticObject& own = city_.objects[index_of(object)];
        return std::pair(own.kind, own.index);
    };
    int slabs = 0;
    int closed = 0;
    city_.slab_index.for_each_in(
        Rect::around(car.pose.position, car.look.radius()), [&](std::uint32_t index) {
            const Slab& slab = city_.slabs[index];
            if (!is_sunken(slab)) return;
            ++slabs;
            const std::pair structure(StaticObject::Kind::structure,
                                      static_cast<std::uint32_t>(slab.road));
            if (is_roofed(slab) &&
                !std::ranges::binary_search(occlusion.objects(), structure, {}, key_of))
                ++closed;
        });
    return slabs > 0 && closed == slabs;
}

}  // namespace malecon
