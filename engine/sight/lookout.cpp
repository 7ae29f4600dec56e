#include "lookout.hpp"

#include "crests.hpp"

namespace malecon {
namespace {

constexpr std::size_t vistas_kept = 8;
constexpr float same_heading = 0.94f;  // a cosine

}  // namespace

Lookout::Lookout(const City& city, const Occlusion& occlusion)
    : city_(city), occlusion_(occlusion), vistas_(vistas_kept) {}

bool Lookout::hides(const Car& car, const Views& views) {
    const Ground& ground = city_.ground();
    const glm::vec3 place = car.pose.position;
    const float radius = car.look.radius();
    const bool is_sunken = ground.rise_of(place) < -ground.unevenness();
    const bool may_be_walled_off =
        occlusion_.is_known() && occlusion_.method() == PvsMethod::fused && !is_sunken;
    for (std::size_t i = 0; i < views.now.size(); ++i) {
        if (!views.frustums[i].may_see(Rect::around(place, radius))) continue;
        const View& view = views.now[i];
        const glm::vec3 before = i < views.before.size() && can_blend(views.before[i], view)
                                     ? views.before[i].eye
                                     : view.eye;
        if (may_be_walled_off && vista_for(before, view.eye, views.frustums[i].heading())
                                     .hides(place, radius, roof_of(car)))
            continue;
        const bool may_meet_earth = !ground.is_flat() || is_sunken || ground.rise_of(view.eye) < 0;
        if (!may_meet_earth || !is_behind_crest(city_, before, view.eye, car)) return false;
    }
    return true;
}

const Vista& Lookout::vista_for(glm::vec3 before, glm::vec3 now, glm::vec2 heading) {
    for (const Vista& vista : vistas_)
        if (vista.speaks_for(now) && vista.speaks_for(before) &&
            glm::dot(vista.ahead(), heading) > same_heading)
            return vista;

    // Its point lies ahead of the eye, so that it lasts as long as may be.
    static_assert(blend_step < 1.9f * Vista::leeway);
    const glm::vec2 step = now - before;
    const glm::vec2 lead =
        glm::length(step) < 0.01f ? step : glm::normalize(step) * 0.95f * Vista::leeway;
    Vista& vista = vistas_[oldest_++ % vistas_.size()];
    vista.look(city_.pvs_scene, occlusion_.ground().cells(), glm::vec2(before) + lead, heading,
               now.z + traffic_height);
    return vista;
}

}  // namespace malecon
