// The player's car: a rigid body on four springs and four tyres.
#pragma once

#include "city/roads/structures.hpp"
#include "city/roads/surfaces.hpp"
#include "drivetrain.hpp"
#include "rigid_bodies.hpp"
#include "tyre.hpp"

namespace malecon {

/// It never enters a building, falls off a bridge, rolls over or leaves the city.
class PlayerCar {
public:
    /// `city` must outlive it.
    PlayerCar(const City& city, const Pose& pose, float speed = 0, CarSpec spec = car_named({}),
              RoadState roads = RoadState::dry);
    PlayerCar(const PlayerCar&) = delete;
    PlayerCar& operator=(const PlayerCar&) = delete;
    ~PlayerCar() = default;

    /// Advances by one tick.
    void drive(const Controls& controls, const Neighbours& neighbours = {});
    /// Stands the car on the nearest lane, clear of `traffic`.
    void return_to_road(std::span<const Car> traffic = {});

    void set_roads(RoadState roads) { roads_ = roads; }

    const CarSpec& spec() const { return spec_; }
    Car car() const;
    const Pose& pose() const { return pose_; }
    glm::vec2 velocity() const { return body_.velocity; }
    /// Metres a second; negative in reverse.
    float speed() const { return glm::dot(velocity(), pose_.forward()); }
    /// Radians to the left.
    float wheel_angle() const { return wheel_angle_; }
    /// Of the body on its springs, in radians: to the right, and nose down.
    glm::vec2 lean() const;
    const Drivetrain& drivetrain() const { return drivetrain_; }
    /// The pedals that would give it `acceleration` going forward.
    Controls pedals_for(float acceleration) const;
    /// These three are as DriverState has them.
    float skid() const;
    float impact() const { return impact_; }
    float steering_force() const { return steering_force_; }
    std::span<const Car> struck() const { return struck_; }

private:
    struct Corner {
        glm::vec3 place;  // of its wheel, from the centre of mass, on the body's axes
        float weight;     // newtons, at rest
        Wheel wheel;
        glm::vec3 ground{};  // under it, at the start of the tick
        float friction = 1;
        float squeeze = 0;  // of its spring, beyond that at rest

        bool is_in_front() const { return place.x > 0; }
    };

    void stand_at(const Pose& pose, float speed);
    void steer(const Controls& controls);
    void feel_the_ground();
    /// Where ramps part, their floors overlap, and it keeps to that of the lane that it is in.
    std::optional<float> floor_under(glm::vec3 point) const;
    /// Gives the body the forces of the four corners. Returns the steering's share.
    float push_corners(const Controls& controls, float seconds);
    void keep_within_bounds(const BodyState& before);
    float resistance() const;
    float driven_spin() const;

    const City& city_;
    CarSpec spec_;
    RoadState roads_;
    RigidBodies bodies_;
    Surfaces surfaces_;
    Drivetrain drivetrain_;
    std::array<Corner, 4> corners_{};  // front left, front right, rear left, rear right
    BodyState body_;
    Pose pose_;
    float floor_ = 0;       // the height of what carries it, kerbs aside
    glm::vec2 gradient_{};  // of that
    std::optional<Ramp> ramp_;
    float wheel_angle_ = 0;
    float rolled_ = 0;
    Lamps lamps_;
    float impact_ = 0;
    float steering_force_ = 0;
    std::vector<Car> struck_;
};

}  // namespace malecon
