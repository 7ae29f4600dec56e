#include "camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace malecon {
namespace {

constexpr float lowest = 2;  // metres
constexpr float highest = 1500;
constexpr float longest_ray = 20'000;

float range_at(float height) { return 700 + 1.3f * height; }

}  // namespace

void XrayCamera::follow(const Ground& ground, const View& driver, float seconds) {
    constexpr float swing_seconds = 1.5f;
    constexpr float lead = 0.2f;  // of the distance, by which it looks ahead of the driver
    const float wanted = std::atan2(driver.forward.y, driver.forward.x) + turn_;
    const float lag =
        std::remainder(wanted - heading_.value_or(wanted), 2 * std::numbers::pi_v<float>);
    heading_ = wanted - lag * std::exp(-seconds / swing_seconds);
    pitch_ = std::min(pitch_, -Hover::flattest);
    floor_ = ground.at(driver.eye);
    const glm::vec2 ahead{std::cos(*heading_), std::sin(*heading_)};
    eye_ = driver.eye + (glm::vec3(ahead * lead, 0) - forward()) * distance_;
}

void XrayCamera::fly(glm::vec3 wish, float seconds) {
    const float speed = 25 + 0.8f * height();  // metres a second
    const glm::vec2 ahead = glm::normalize(glm::vec2(forward()));
    eye_ += glm::vec3(ahead * wish.x + left_of(ahead) * wish.y, wish.z) * speed * seconds;
    eye_.z = floor_ + std::clamp(height(), lowest, highest);
}

void XrayCamera::turn(glm::vec2 drag) {
    constexpr float per_pixel = 0.004f;  // radians
    heading_ = heading_.value_or(0) - drag.x * per_pixel;
    pitch_ = std::clamp(pitch_ - drag.y * per_pixel, -Hover::steepest, 0.6f);
}

void XrayCamera::zoom(float notches) {
    const float factor = std::pow(0.85f, notches);
    distance_ = std::clamp(distance_ * factor, Hover::nearest, Hover::farthest);
    eye_ += forward() * (height() + 20) * (1 - factor);
}

View XrayCamera::view(float aspect) const {
    return {.eye = eye_,
            .forward = forward(),
            .fov_y = 0.8f,
            .aspect = aspect,
            .range = range_at(height())};
}

Rect XrayCamera::area() const {
    const float range = range_at(height());
    return Rect::around(eye_, std::sqrt(range * range - height() * height()));
}

glm::vec3 XrayCamera::forward() const {
    const float heading = heading_.value_or(0);
    return {glm::vec2(std::cos(heading), std::sin(heading)) * std::cos(pitch_), std::sin(pitch_)};
}

std::optional<glm::vec2> on_screen(const View& view, glm::vec2 screen, glm::vec3 point) {
    const glm::vec4 clip = view_projection(view, 1) * glm::vec4(point, 1);
    if (clip.w <= 0) return std::nullopt;
    return (glm::vec2(clip.x, -clip.y) / clip.w + 1.0f) / 2.0f * screen;
}

std::optional<glm::vec2> ground_at(const Ground& ground, const View& view, glm::vec2 place) {
    const glm::vec2 slope =
        (2.0f * place - 1.0f) * glm::vec2(view.aspect, -1) * std::tan(view.fov_y / 2);
    const glm::vec3 right = glm::normalize(glm::cross(view.forward, view.up));
    const glm::vec3 ray =
        view.forward + right * slope.x + glm::cross(right, view.forward) * slope.y;
    const glm::vec3 far = view.eye + ray * longest_ray;
    const std::optional<float> share = ground.first_hit(view.eye, far);
    return share ? std::optional<glm::vec2>(glm::mix(view.eye, far, *share)) : std::nullopt;
}

}  // namespace malecon
