// The player's car, and the cameras that go with it.
#pragma once

#include <malecon/engine/city.hpp>
#include <malecon/traffic/fleet.hpp>

namespace malecon {

struct Controls {
    float throttle = 0;  // from 0 to 1
    float brake = 0;     // from 0 to 1; held at a standstill, it reverses
    float steering = 0;  // from -1, full right, to 1, full left
};

/// A bicycle model. It slides along walls and never enters a building or leaves the city.
class PlayerCar {
public:
    static constexpr Look look{.model = 0, .paint = 0};

    /// At the city's start. `city` must outlive it.
    explicit PlayerCar(const City& city) : PlayerCar(city, city.start) {}
    PlayerCar(const City& city, const Pose& pose) : city_(city), pose_(pose) {}

    /// Advances by one tick, among the `traffic` near it.
    void drive(const Controls& controls, std::span<const Car> traffic = {});
    /// Stands the car on the nearest lane.
    void return_to_road();

    Car car() const { return {.pose = pose_, .speed = speed_, .look = look}; }
    const Pose& pose() const { return pose_; }
    /// Metres a second; negative in reverse.
    float speed() const { return speed_; }

private:
    void change_speed(const Controls& controls);
    void keep_off(std::span<const Car> traffic);
    void keep_out_of_walls();

    const City& city_;
    Pose pose_;
    float speed_ = 0;
    float wheel_angle_ = 0;  // radians
};

/// From the driver's seat. `lens` gives the field, aspect and range.
View cockpit_view(const City& city, const PlayerCar& car, const View& lens);

/// Trails the car from a little above, and closes in rather than enter a wall.
class ChaseCamera {
public:
    /// The view of the next tick.
    View follow(const City& city, const PlayerCar& car, const View& lens);

private:
    std::optional<float> heading_;
    float distance_ = std::numeric_limits<float>::max();
};

}  // namespace malecon
