// The player's car.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/traffic/fleet.hpp>

#include "city/city.hpp"

namespace malecon {

/// A bicycle model whose tyres grip up to a limit and then slide. It slides along walls, and never
/// enters a building, falls off a bridge or leaves the city.
class PlayerCar {
public:
    static constexpr Look look{.model = 0, .paint = 0};
    static constexpr float wheelbase = 2.9f;  // metres

    /// At the city's start. `city` must outlive it.
    explicit PlayerCar(const City& city) : PlayerCar(city, city.start) {}
    PlayerCar(const City& city, const Pose& pose, float speed = 0)
        : city_(city), pose_(pose), velocity_(pose.forward() * speed) {}

    /// Advances by one tick, among the `traffic` near it.
    void drive(const Controls& controls, std::span<const Car> traffic = {});
    /// Stands the car on the nearest lane, clear of `traffic`.
    void return_to_road(std::span<const Car> traffic = {});

    Car car() const;
    const Pose& pose() const { return pose_; }
    /// Metres a second; negative in reverse.
    float speed() const { return glm::dot(velocity_, pose_.forward()); }
    /// Radians of the front wheels at full lock, which is less the faster it goes.
    float lock() const;
    /// Of the body on its springs, in radians: to the right, and nose down.
    glm::vec2 lean() const { return lean_; }
    /// From 1 up; -1 in reverse.
    int gear() const { return gear_; }
    /// From 0 to 1, forward or in reverse.
    float throttle() const { return throttle_; }
    /// From 0, idling, to 1, at the limit.
    float revs() const { return revs_; }
    /// Metres a second: at which the tyres slide, and that a collision took on the last tick.
    float skid() const { return skid_; }
    float impact() const { return impact_; }

private:
    void use_pedals(const Controls& controls);
    void change_gear(float go);
    void grip_road(const Controls& controls);
    void keep_off(std::span<const Car> traffic);
    void keep_out_of_walls();
    void keep_on_floor(glm::vec3 start);
    /// Pushes a point `along` the car by `move`, and stops it closing on what moves at `velocity`.
    void bounce(float along, glm::vec2 move, glm::vec2 velocity = {});
    /// Changes the velocity of a point `along` the car toward `normal`, by up to `most`. Returns by
    /// how much.
    float push(float along, glm::vec2 normal, float change, float most);
    glm::vec2 velocity_at(float along) const {
        return velocity_ + left_of(pose_.forward()) * yaw_rate_ * along;
    }

    const City& city_;
    Pose pose_;
    glm::vec2 velocity_{};
    float yaw_rate_ = 0;
    float wheel_angle_ = 0;  // radians
    float rolled_ = 0;
    float slope_ = 0;
    bool is_braking_ = false;
    int gear_ = 1;
    float shifting_ = 0;  // seconds left
    float throttle_ = 0;
    float revs_ = 0;
    glm::vec2 lean_{};
    glm::vec2 lean_rate_{};
    float skid_ = 0;
    float impact_ = 0;
};

}  // namespace malecon
