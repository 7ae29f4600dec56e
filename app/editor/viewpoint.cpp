#include "viewpoint.hpp"

namespace malecon {

Outlook::Outlook(Kind kind, const Rect& rect, const Viewpoint& viewpoint)
    : kind_(kind), rect_(rect), focus_(viewpoint.focus), zoom_(viewpoint.zoom) {
    constexpr float field = 0.8f;    // radians
    constexpr float farthest = 450;  // metres, beyond which a picture would take too long
    const glm::vec3 slant(std::cos(viewpoint.pitch) * std::cos(viewpoint.yaw),
                          std::cos(viewpoint.pitch) * std::sin(viewpoint.yaw),
                          -std::sin(viewpoint.pitch));
    const glm::vec3 forward =
        std::array<glm::vec3, 4>{{{0, 0, -1}, slant, {0, 1, 0}, {-1, 0, 0}}}.at(
            static_cast<std::size_t>(kind));
    right_ = kind == Kind::top ? glm::vec3(1, 0, 0)
                               : glm::normalize(glm::cross(forward, glm::vec3(0, 0, 1)));
    up_ = glm::cross(right_, forward);
    distance_ = kind == Kind::top ? 3000 : zoom_ * rect.size().x / 2;
    if (kind == Kind::perspective) {
        const float per_metre = std::tan(field / 2) / (rect.size().y / 2);
        distance_ = std::min(zoom_ / per_metre, farthest);
        zoom_ = distance_ * per_metre;
    }
    view_ = {focus_ - forward * distance_, forward, up_, field, rect.size().x / rect.size().y,
             400 + 2 * distance_};
}

Rect Outlook::area() const {
    if (kind_ == Kind::perspective) return Rect::around(view_.eye, view_.range);
    const glm::vec2 half = zoom_ * (is_upright() ? glm::vec2(rect_.size().x) : rect_.size()) / 2.0f;
    return {glm::vec2(focus_) - half, glm::vec2(focus_) + half};
}

float Outlook::zoom_at(glm::vec3 place) const {
    return kind_ == Kind::perspective ? zoom_ * (1 + depth_of(place) / distance_) : zoom_;
}

std::optional<glm::vec2> Outlook::on_screen(glm::vec3 place) const {
    constexpr float nearest = 0.01f;  // of the way to the focus
    const float zoom = zoom_at(place);
    if (zoom < nearest * zoom_) return std::nullopt;
    return rect_.centre() +
           glm::vec2(glm::dot(place - focus_, right_), -glm::dot(place - focus_, up_)) / zoom;
}

std::optional<std::array<glm::vec2, 2>> Outlook::on_screen(glm::vec3 from, glm::vec3 to) const {
    const float least = 0.02f * zoom_;
    if (zoom_at(from) < zoom_at(to)) std::swap(from, to);
    if (zoom_at(from) <= least) return std::nullopt;
    if (zoom_at(to) < least)
        to = glm::mix(from, to, (zoom_at(from) - least) / (zoom_at(from) - zoom_at(to)));
    const std::optional<glm::vec2> one = on_screen(from);
    const std::optional<glm::vec2> other = on_screen(to);
    return one && other ? std::optional(std::array{*one, *other}) : std::nullopt;
}

Outlook::Ray Outlook::ray_at(glm::vec2 point) const {
    const glm::vec2 offset = (point - rect_.centre()) * zoom_;
    const glm::vec3 through = focus_ + right_ * offset.x - up_ * offset.y;
    if (kind_ == Kind::perspective)
        return {view_.eye, glm::normalize(through - view_.eye) * view_.range};
    return {through - view_.forward * distance_, view_.forward * 2.0f * distance_};
}

glm::vec3 Outlook::on_plane(glm::vec2 point, glm::vec3 through) const {
    const auto [from, step] = ray_at(point);
    const glm::vec3 normal = is_upright() ? view_.forward : glm::vec3(0, 0, 1);
    const float share = glm::dot(through - from, normal) / glm::dot(step, normal);
    const bool is_met = kind_ != Kind::perspective || (share > 0 && share < 1);
    return is_met ? from + step * share : glm::vec3(glm::vec2(from + step), through.z);
}

glm::vec2 Outlook::on_ground(glm::vec2 point, const Ground& ground) const {
    const auto [from, step] = ray_at(point);
    if (kind_ == Kind::perspective && !ground.is_flat())
        if (const std::optional<float> share = ground.first_hit(from, from + step))
            return from + step * *share;
    return on_plane(point, ground.under(focus_));
}

}  // namespace malecon
