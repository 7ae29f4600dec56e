#include "static_culling.hpp"

#include <algorithm>

#include "city/roads/structures.hpp"
#include "underground.hpp"

namespace malecon {

StaticCuller::StaticCuller(const City& city, const Occlusion& occlusion)
    : city_(city), occlusion_(occlusion) {
    for (const StaticObject& object : city.objects) boxes_.push_back(object.bounds);
}

void StaticCuller::use(Culling method, float least_size) {
    method_ = method;
    least_size_ = least_size;
    // So that a drive does not stall on entering a tunnel.
    if (method == Culling::pvs && !city_.slabs.empty()) culler(Culling::tunnels);
}

void StaticCuller::cull(std::span<const View> views, Selection& selection) {
    std::vector<ObjectId>& objects = selection.objects;
    objects.clear();
    objects.reserve(boxes_.size() * views.size());
    selection.tested = 0;
    if (method_ == Culling::none) {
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

std::vector<CullingStep> StaticCuller::steps_for(const View& view) {
    std::vector<CullingStep> steps;
    Selection selection{.objects = {}, .steps = &steps};
    cull({&view, 1}, selection);
    return steps;
}

std::size_t StaticCuller::bytes() {
    return method_ == Culling::none || method_ == Culling::pvs ? 0 : culler(method_).bytes();
}

Tunnels& StaticCuller::tunnels() { return dynamic_cast<Tunnels&>(culler(Culling::tunnels)); }

Culling StaticCuller::method_for(const View& view) const {
    const bool is_underground = city_.ground().rise_of(view.eye) < 0;
    if (method_ == Culling::pvs && !occlusion_.is_known())
        return is_underground ? Culling::tunnels : Culling::octree;
    if (method_ != Culling::bsp) return method_;
    const bool is_within_a_solid =
        is_underground ? !is_hollow(city_, view.eye) : is_in_building(city_, view.eye);
    return is_within_a_solid ? Culling::frustum : Culling::bsp;
}

Culler& StaticCuller::culler(Culling method) {
    std::unique_ptr<Culler>& culler = cullers_[index_of(method)];
    if (culler) return *culler;
    if (method == Culling::frustum) culler = frustum_culler(boxes_);
    if (method == Culling::grid) culler = grid_culler(boxes_, least_size_);
    if (method == Culling::octree) culler = octree_culler(boxes_);
    if (method == Culling::tunnels) culler = tunnels_of(city_, boxes_);
    if (method == Culling::bsp) {
        const Occluders occluders = occluders_of(city_);
        culler = bsp_culler(boxes_, occluders.prisms, occluders.floor);
    }
    return *culler;
}

}  // namespace malecon
