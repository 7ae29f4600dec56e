#include "surfaces.hpp"

#include "city/objects/extents.hpp"
#include "kerbsides.hpp"
#include "parking.hpp"

namespace malecon {

Surface Surfaces::at(glm::vec3 point) {
    constexpr float neighbourhood = 14;            // metres
    if (!city_->ground().holds(point)) return {};  // a slab
    if (!known_.contains(point)) {
        known_ = Rect::around(point, neighbourhood);
        strips_ = strips_near(*city_, known_.grown(2 * kerb_radius));
        widenings_ = widenings_near(*city_, known_, bays_near(*city_, known_));
    }
    for (const Polygon& outline : widenings_)
        if (contains(outline, point)) return {};
    bool is_on_pavement = false;
    struct NearKerb {
        float depth;        // metres by which the point is within `kerb_radius` of it
        glm::vec2 outward;  // from its road
    };
    std::optional<NearKerb> first;
    for (const Strip& strip : strips_) {
        glm::vec2 away(widest_city);
        for (std::size_t i = 1; i < strip.centre.size(); ++i) {
            const glm::vec2 offset =
                glm::vec2(point) - nearest_on_segment(strip.centre[i - 1], strip.centre[i], point);
            if (glm::dot(offset, offset) < glm::dot(away, away)) away = offset;
        }
        const float beyond = glm::length(away) - strip.half_width;
        if (beyond <= 0) return {.paving = strip.paving};
        is_on_pavement = is_on_pavement || beyond < strip.pavement;
        if (beyond >= kerb_radius) continue;

        // Where two kerbs meet, the corner is rounded off.
        const NearKerb kerb{kerb_radius - beyond, glm::normalize(away)};
        if (first && glm::dot(first->outward, kerb.outward) < 0.5f &&
            std::hypot(first->depth, kerb.depth) > kerb_radius)
            return {.paving = strip.paving};
        if (!first || kerb.depth > first->depth) first = kerb;
    }
    if (is_on_pavement) return {.kind = Surface::Kind::pavement, .step = pavement_level};
    return {.kind = Surface::Kind::earth};
}

}  // namespace malecon
