#include "xray.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace malecon {

Blueprint Xray::look_at(const Session& session, glm::ivec2 size, float seconds) {
    const Frame& frame = session.frame();
    ground_ = session.city().land.ground;
    if (mode == Mode::above || !camera.is_placed())
        camera.follow(*ground_, frame.views.front(), seconds);
    view_ = camera.view(static_cast<float>(size.x) / static_cast<float>(size.y));
    survey_ = session.survey(camera.area());
    const std::vector<CullingStep> steps =
        layers.shows(Layer::method) ? session.culling_steps() : std::vector<CullingStep>();
    method_key_.reset();
    if (layers.shows(Layer::method))
        method_key_ =
            MethodKey::of(session.settings().culling, frame, steps, survey_.pvs_objects.size());
    return Diagram{session.city(), session.settings(), frame, survey_, steps, layers, chosen()}
        .draw(view_, camera.area());
}

void Xray::click(glm::vec2 place) {
    const glm::vec2 screen{view_.aspect, 1};
    float nearest = 0.03f;  // of the picture's height
    chosen_.reset();
    for (const Survey::Car& car : survey_.cars)
        if (const std::optional<glm::vec2> at = on_screen(view_, screen, car.pose.position);
            at && glm::distance(*at, place * screen) < nearest) {
            nearest = glm::distance(*at, place * screen);
            chosen_ = car.id;
        }
    const std::optional<glm::vec2> ground =
        chosen_ ? std::nullopt : ground_at(*ground_, view_, place);
    marked_ = ground ? fmt::format("{{ x = {:.1f}, y = {:.1f} }}", ground->x, ground->y) : "";
}

const Survey::Car* Xray::chosen() const {
    const auto found = std::ranges::find(survey_.cars, chosen_, &Survey::Car::id);
    return found == survey_.cars.end() ? nullptr : &*found;
}

Viewport inset_in(glm::ivec2 size) {
    const glm::ivec2 inset = size * 3 / 10;
    return {size - inset - size.y / 60, inset};
}

}  // namespace malecon
