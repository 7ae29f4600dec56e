#include "static_culling.hpp"

#include <algorithm>

#include "city/structures.hpp"
#include "city/underground.hpp"

namespace malecon {

StaticCuller::StaticCuller(const City& city, const Settings& settings, const Occlusion& occlusion)
    : city_(city), settings_(settings), occlusion_(occlusion) {
    for (const StaticObject& object : city.objects) boxes_.push_back(object.bounds);
    // So that a drive does not stall on entering a tunnel.
    if (settings.culling == Culling::pvs && !city.slabs.empty()) culler(Culling::tunnels);
}

void StaticCuller::cull(std::span<const View> views, Selection& selection) {
    std::vector<ObjectId>& objects = selection.objects;
    objects.clear();
    objects.reserve(boxes_.size() * views.size());
    selection.tested = 0;
    if (settings_.culling == Culling::none) {
        for (std::uint32_t i = 0; i < boxes_.size(); ++i) objects.push_back(ObjectId{i});
        return;
    }
    for (const View& view : views) {
        if (const Culling method = method_for(view); method != Culling::pvs) {
            culler(method).cull(view, selection);
            continue;
        }
        const Frustum frustum(view);
        for (const ObjectId object : occlusion_.objects())
            selection.test(object, boxes_[index_of(object)], frustum);
    }
    if (!std::ranges::is_sorted(objects)) std::ranges::sort(objects);
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
}

std::size_t StaticCuller::bytes() {
    const Culling method = settings_.culling;
    return method == Culling::none || method == Culling::pvs ? 0 : culler(method).bytes();
}

Culling StaticCuller::method_for(const View& view) const {
    if (settings_.culling == Culling::pvs && !occlusion_.is_known())
        return view.eye.z < 0 ? Culling::tunnels : Culling::octree;
    if (settings_.culling != Culling::bsp) return settings_.culling;
    const bool is_within_a_solid =
        view.eye.z < 0 ? !is_hollow(city_, view.eye) : is_in_building(city_, view.eye);
    return is_within_a_solid ? Culling::frustum : Culling::bsp;
}

Culler& StaticCuller::culler(Culling method) {
    std::unique_ptr<Culler>& culler = cullers_[index_of(method)];
    if (culler) return *culler;
    if (method == Culling::frustum) culler = frustum_culler(boxes_);
    if (method == Culling::grid) culler = grid_culler(boxes_, settings_.least_size);
    if (method == Culling::octree) culler = octree_culler(boxes_);
    if (method == Culling::tunnels) culler = tunnels_of(city_, boxes_);
    if (method == Culling::bsp) {
        const Occluders occluders = occluders_of(city_);
        culler = bsp_culler(boxes_, occluders.prisms, occluders.floor);
    }
    return *culler;
}

}  // namespace malecon
