// The X-ray view: the city from outside the driver's view, with what was culled, and why.
#pragma once

#include <malecon/session/session.hpp>

#include "camera.hpp"
#include "diagram.hpp"
#include "method_key.hpp"

namespace malecon {

class Xray {
public:
    enum class Mode : std::uint8_t {
        off,
        above,   // it follows the driver
        flying,  // the driver's view is frozen, and the driving keys fly
    };

    Mode mode = Mode::off;
    Layers layers;
    XrayCamera camera;

    bool is_on() const { return mode != Mode::off; }
    void next_mode() { mode = static_cast<Mode>((index_of(mode) + 1) % 3); }
    /// Surveys the last tick, `seconds` after the survey before, for a picture of `size`.
    Blueprint look_at(const Session& session, glm::ivec2 size, float seconds);

    /// Chooses the car at a place in the last picture, given in shares of its size; or else none,
    /// and marks the ground there.
    void click(glm::vec2 place);
    /// Null if no car is chosen, or it has left the picture's area.
    const Survey::Car* chosen() const;
    /// The place that was marked, as a scenario writes it; empty if there is none.
    const std::string& marked() const { return marked_; }
    /// Of the last picture, if that showed the culling method.
    const std::optional<MethodKey>& method_key() const { return method_key_; }
    const View& view() const { return view_; }

private:
    Survey survey_;
    std::shared_ptr<const Ground> ground_ = std::make_shared<Ground>();
    View view_;
    std::optional<MethodKey> method_key_;
    std::optional<CarId> chosen_;
    std::string marked_;
};

/// Where the driver's view goes, in a window of `size` that the X-ray view fills.
Viewport inset_in(glm::ivec2 size);

}  // namespace malecon
