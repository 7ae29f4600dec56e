// Whether one road user is hidden from where the eyes really are, by walls or by the earth. It is
// asked only about those that the PVS keeps.
#pragma once

#include <malecon/culling/vista.hpp>

#include "occlusion.hpp"

namespace malecon {

class Lookout {
public:
    /// `before` are the last tick's views: a renderer may show any view between the two.
    struct Views {
        std::span<const View> before;
        std::span<const View> now;
        std::span<const GroundFrustum> frustums;
    };

    Lookout(const City& city, const Occlusion& occlusion);

    /// True proves that no view shows `car`. The occlusion must have followed those views.
    bool hides(const Car& car, const Views& views);

private:
    const Vista& vista_for(glm::vec3 before, glm::vec3 now, glm::vec2 heading);

    const City& city_;
    const Occlusion& occlusion_;
    std::vector<Vista> vistas_;  // the last few, which views with much the same eye share
    std::size_t oldest_ = 0;
};

}  // namespace malecon
