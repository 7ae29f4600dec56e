// The eye of the X-ray view. Nothing is culled for it, so it sees what the driver's view leaves
// out.
#pragma once

#include <malecon/culling/ground.hpp>
#include <malecon/culling/view.hpp>

#include <optional>

#include "options.hpp"

namespace malecon {

class XrayCamera {
public:
    explicit XrayCamera(Hover hover = {})
        : pitch_(-hover.dip), distance_(hover.distance), turn_(hover.turn) {}

    /// Hovers behind and above the driver, and swings round after them.
    void follow(const Ground& ground, const View& driver, float seconds);
    /// `wish` is forward, left and up, each from -1 to 1.
    void fly(glm::vec3 wish, float seconds);
    /// By a drag of the mouse, in pixels.
    void turn(glm::vec2 drag);
    /// By notches of the mouse wheel: toward what it looks at.
    void zoom(float notches);

    bool is_placed() const { return heading_.has_value(); }
    View view(float aspect) const;
    /// The ground that is worth showing.
    Rect area() const;

private:
    glm::vec3 forward() const;

    float height() const { return eye_.z - floor_; }

    glm::vec3 eye_{};
    float floor_ = 0;  // the height of the ground at the driver
    std::optional<float> heading_;
    float pitch_;     // radians
    float distance_;  // these two as a Hover has them
    float turn_;
};

/// Where a view shows `point`, in pixels from the top left; nothing if it lies behind.
std::optional<glm::vec2> on_screen(const View& view, glm::vec2 screen, glm::vec3 point);
/// The ground that a view shows at `place`, in shares of the picture; nothing above the horizon.
std::optional<glm::vec2> ground_at(const Ground& ground, const View& view, glm::vec2 place);

}  // namespace malecon
