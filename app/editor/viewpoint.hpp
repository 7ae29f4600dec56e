// Where the editor's four views look. They share one focus and one zoom.
#pragma once

#include <malecon/culling/ground.hpp>
#include <malecon/culling/view.hpp>

#include <optional>

namespace malecon {

struct Viewpoint {
    glm::vec3 focus{};
    float zoom = 0.4f;  // metres to a point, at the focus
    float yaw = 2;      // these two of the perspective view, in radians
    float pitch = 0.6f;
};

/// One of the views, in its part of the screen.
class Outlook {
public:
    enum class Kind : std::uint8_t { top, perspective, front, side };
    struct Ray {
        glm::vec3 from;
        glm::vec3 step;
    };

    /// `rect` is in points, from the top left.
    Outlook(Kind kind, const Rect& rect, const Viewpoint& viewpoint);

    Kind kind() const { return kind_; }
    const Rect& rect() const { return rect_; }
    bool is_upright() const { return kind_ >= Kind::front; }
    /// Of a view in perspective.
    const View& view() const { return view_; }
    glm::vec3 right() const { return right_; }
    glm::vec3 up() const { return up_; }
    /// The ground that it shows; in an upright view, as deep as it is wide.
    Rect area() const;

    /// Metres beyond the focus.
    float depth_of(glm::vec3 place) const { return glm::dot(place - focus_, view_.forward); }
    /// Metres to a point there.
    float zoom_at(glm::vec3 place) const;
    /// Nothing if it is behind the eye.
    std::optional<glm::vec2> on_screen(glm::vec3 place) const;
    /// The part of a line that is before the eye.
    std::optional<std::array<glm::vec2, 2>> on_screen(glm::vec3 from, glm::vec3 to) const;
    Ray ray_at(glm::vec2 point) const;
    /// On the plane through a place in which this view drags: level, or else upright.
    glm::vec3 on_plane(glm::vec2 point, glm::vec3 through) const;
    glm::vec2 on_ground(glm::vec2 point, const Ground& ground) const;

private:
    Kind kind_;
    Rect rect_;
    glm::vec3 focus_;
    float zoom_;
    float distance_;  // from the eye to the focus
    View view_;
    glm::vec3 right_;
    glm::vec3 up_;
};

}  // namespace malecon
