#include "rain_renderer.hpp"

#include <numbers>

#include "city/roads/structures.hpp"

namespace malecon {

float windscreen::wipers_at(const Picture& picture) {
    return std::min(4 * picture.share_of(Weather::rain), 1.0f) * sweep *
           (1 - std::cos(2 * std::numbers::pi_v<float> * picture.clock() / period)) / 2;
}

std::size_t RainRenderer::draw(const Picture& picture, std::size_t screen, const Lighting& lighting,
                               int pixels_high) const {
    constexpr std::size_t streaks = 2600;
    constexpr std::size_t drops = 420;
    const View& view = picture.views[screen];
    // It stops as one goes down into a tunnel.
    const float outdoors =
        picture.share_of(Weather::rain) *
        glm::smoothstep(-roof_depth + 1.5f, -roof_depth + 3.5f, city_.ground().rise_of(view.eye));
    if (outdoors == 0) return 0;
    const Blending blending;
    glDisable(GL_CULL_FACE);
    const Car* car = picture.player ? &picture.player->car : nullptr;
    lighting.use(streaks_, picture, screen);
    streaks_.set("strength", outdoors);
    streaks_.set("velocity", car != nullptr ? car->pose.forward() * car->speed : glm::vec2());
    streaks_.set("pixel_angle", 2 * std::tan(view.fov_y / 2) / static_cast<float>(pixels_high));
    draw_without_vertices(GL_TRIANGLES, 3 * streaks);
    if (!picture.player || !picture.player->is_cockpit_shown) return streaks;

    // The body leans as car.vert has it, but for what is too small to see.
    const glm::vec2 lean = picture.player->lean;
    const glm::vec3 ahead(car->pose.forward(), car->slope - lean.y);
    const glm::vec3 left(left_of(car->pose.forward()), lean.x);
    const glm::vec3 above = glm::cross(ahead, left);
    const float drivers_side = city_.network.plan().side == DrivingSide::right ? 1 : -1;
    lighting.use(drops_, picture, screen);
    drops_.set("strength", outdoors);
    drops_.set("foot", car->pose.position - view.eye + ahead * windscreen::foot.x +
                           above * windscreen::foot.z);
    drops_.set("across", left * drivers_side);
    drops_.set("upward", above * std::cos(windscreen::rake) + ahead * std::sin(windscreen::rake));
    drops_.set("wipers", glm::vec4(windscreen::pivots, windscreen::sweep, windscreen::period));
    draw_without_vertices(GL_TRIANGLES, 3 * drops);
    return streaks + drops;
}

}  // namespace malecon
