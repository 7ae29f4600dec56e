#include "static_culling.hpp"

#include <algorithm>

namespace malecon {

StaticCuller::StaticCuller(const City& city) : city_(city) {
    for (std::uint32_t i = 0; i < city.objects.size(); ++i) all_.push_back(ObjectId{i});
}

void StaticCuller::cull(Culling culling, std::span<const View> views, const Occlusion& occlusion,
                        std::vector<ObjectId>& objects) {
    if (culling == Culling::none) {
        objects = all_;
        return;
    }
    frustums_.clear();
    for (const View& view : views) frustums_.emplace_back(view);
    objects.clear();
    const bool by_pvs = culling == Culling::pvs && occlusion.is_known();
    for (const ObjectId object : by_pvs ? occlusion.objects() : all_) {
        const Box& bounds = city_.objects[index_of(object)].bounds;
        if (std::ranges::any_of(frustums_,
                                [&](const Frustum& frustum) { return frustum.may_see(bounds); }))
            objects.push_back(object);
    }
}

}  // namespace malecon
