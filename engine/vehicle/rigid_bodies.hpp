// The player's car among the rigid bodies near it, by Bullet. The wheels are not in it: they push
// the body from outside.
//
// A car of the traffic is put back on its course on every tick, until a blow knocks it off. From
// then on it slides and spins freely, and may knock others. A host's body is always put back.
#pragma once

#include <glm/mat3x3.hpp>

#include <memory>

#include "car_spec.hpp"
#include "city/city.hpp"

namespace malecon {

struct BodyState {
    glm::vec3 position{};  // of its centre of mass
    glm::mat3 axes{1};     // forward, left and up
    glm::vec3 velocity{};
    glm::vec3 spin{};

    glm::vec3 velocity_at(glm::vec3 offset) const { return velocity + glm::cross(spin, offset); }
};

/// The cars that a body can touch, as they were on the last tick.
struct Neighbours {
    std::span<const Car> cars{};
    bool is_fleet_on_rails = false;  // so that no blow moves a car of it
};

class RigidBodies {
public:
    /// `city` must outlive it.
    RigidBodies(const City& city, const CarSpec& spec);
    RigidBodies(RigidBodies&&) noexcept;
    RigidBodies& operator=(RigidBodies&&) noexcept;
    ~RigidBodies();

    BodyState state() const;
    void set_state(const BodyState& state);

    void begin_tick(const Neighbours& neighbours);
    /// On the player's body for the next step, in newtons, at an `offset` from its centre of mass.
    void push(glm::vec3 force, glm::vec3 offset);
    /// Returns the metres a second that blows took from the player's body.
    float step(float seconds);
    /// Replaces `struck` by the cars that have slid on this tick.
    void end_tick(std::vector<Car>& struck);

private:
    class World;
    std::unique_ptr<World> world_;
};

/// Kilograms.
float mass_of(const Car& car);

}  // namespace malecon
