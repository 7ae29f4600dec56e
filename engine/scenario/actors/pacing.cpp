#include "pacing.hpp"

namespace malecon {

std::optional<float> Pacing::speed_for(Eyesight& eyesight, Viewer viewer, const PoseAhead& ahead) {
    constexpr float longest_notice = 15;  // seconds
    constexpr float greatest_haste = 2;   // times its speed
    constexpr float astray = 2;           // metres
    const Car& driver = viewer.driver.car;
    const std::optional<float> arrival = time_to_reach(driver, reveal_.before);
    if (is_due_) return std::nullopt;
    if (!arrival || *arrival > reveal_.seconds + longest_notice) return 0;
    const float wait = std::max(*arrival - reveal_.seconds, 0.0f);
    is_due_ = wait < tick_seconds / 2;

    if (until_survey_-- == 0 || wait < 0.2f) {
        // A driver who is steering round something does not go on as they are heading.
        const float way = driver.speed * wait;
        const glm::vec2 straight_on = driver.pose.forward() * way;
        const glm::vec2 to_the_place =
            glm::normalize(reveal_.before - glm::vec2(driver.pose.position)) * way;
        const auto stretch_after = [&](glm::vec2 shift) {
            viewer.shift = {shift, driver.slope * way};
            return hidden_stretch(eyesight, viewer, ahead);
        };
        stretch_ = stretch_after(straight_on);
        if (glm::distance(straight_on, to_the_place) > astray)
            stretch_ = std::min(stretch_, stretch_after(to_the_place));
        until_survey_ = to_ticks(wait / 8);
    }
    // From rest, this gathers speed evenly, and has just its own as it shows.
    const float left = wait + tick_seconds;
    float speed = left > 3 * tick_seconds ? 2 * stretch_ / left - speed_ : stretch_ / left;
    if (is_due_ && stretch_ > 0) speed = std::max(speed, speed_);
    speed = std::clamp(speed, 0.0f, greatest_haste * speed_);
    stretch_ = std::max(stretch_ - speed * tick_seconds, 0.0f);
    return speed;
}

float Pacing::hidden_stretch(Eyesight& eyesight, const Viewer& viewer,
                             const PoseAhead& ahead) const {
    constexpr float farthest = 200;  // metres
    constexpr float finest = 0.004f;
    const float stride = look_.vehicle().length;
    const auto is_hidden_at = [&](float metres) {
        const std::optional<Pose> pose = ahead(metres);
        return pose && !eyesight.sees_a_corner({.id = id_, .pose = *pose, .look = look_}, viewer);
    };
    if (!is_hidden_at(0)) return 0;
    float hidden = 0;
    while (hidden < farthest && is_hidden_at(hidden + stride)) hidden += stride;
    float shown = hidden + stride;
    while (shown - hidden > finest) {
        const float middle = (hidden + shown) / 2;
        (is_hidden_at(middle) ? hidden : shown) = middle;
    }
    return shown;
}

}  // namespace malecon
