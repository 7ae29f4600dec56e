// Which static objects to draw.
#pragma once

#include <malecon/engine/settings.hpp>

#include "occlusion.hpp"

namespace malecon {

class StaticCuller {
public:
    explicit StaticCuller(const City& city);

    /// Replaces `objects` by those that any of `views` may show, ascending.
    void cull(Culling culling, std::span<const View> views, const Occlusion& occlusion,
              std::vector<ObjectId>& objects);

private:
    const City& city_;
    std::vector<ObjectId> all_;
    std::vector<Frustum> frustums_;
};

}  // namespace malecon
