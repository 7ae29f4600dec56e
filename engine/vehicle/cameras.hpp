// The views that go with a car. In each, `lens` gives the field, aspect and range.
#pragma once

#include <malecon/engine/driver_state.hpp>

#include "city/city.hpp"

namespace malecon {

/// Metres forward, left and up from the middle of the player's footprint.
glm::vec3 drivers_eye(DrivingSide side);

/// `lean` is as PlayerCar has it. From the driver's seat, with the head turned `yaw` radians to the
/// left.
View cockpit_view(const City& city, const Car& car, glm::vec2 lean, const View& lens,
                  float yaw = 0);

/// Trails the car from a little above, and closes in rather than enter a wall.
class ChaseCamera {
public:
    /// The view of the next tick, swung `yaw` radians round the car.
    View follow(const City& city, const Car& car, const View& lens, float yaw = 0);

private:
    std::optional<float> heading_;
    float distance_ = std::numeric_limits<float>::max();
};

/// What the middle, left and right mirrors of a car at `pose` show, before it is flipped.
std::array<View, 3> mirror_views(const Pose& pose, const View& lens, float slope = 0);

/// Looks nearly straight down on a car and on a `focus`, or else on the road ahead of it.
View view_from_above(const Pose& pose, std::optional<glm::vec3> focus, float aspect);

/// Gives a driver the views of all the seat's screens, for one who looks along `ahead`, and of its
/// mirrors.
void set_views(DriverState& state, const View& ahead, const Seat& seat);

}  // namespace malecon
