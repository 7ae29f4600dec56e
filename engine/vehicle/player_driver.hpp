// Whoever is at the wheel: a person, the autopilot, or a test camera with no car.
#pragma once

#include "autopilot.hpp"
#include "cameras.hpp"
#include "tour.hpp"

namespace malecon {

/// Gives views to the states of a driver, which follow one another.
class Cameras {
public:
    /// `city` must outlive it.
    explicit Cameras(const City& city) : city_(city) {}
    void aim(DriverState& state, const Seat& seat);

private:
    const City& city_;
    ChaseCamera chase_;
};

struct Pedals {
    float throttle = 0;
    float brake = 0;
};

class PlayerDriver {
public:
    /// `city` must outlive it.
    PlayerDriver(const City& city, std::uint64_t seed, const Pose& start, float speed, CarSpec spec,
                 RoadState roads);

    /// From now on a test camera takes the car's place. It begins on the lane nearest to `start`,
    /// or else by chance.
    void take_tour(TourKind kind, const View& lens, const std::optional<Pose>& start);
    /// That of the next tick. The `guidance` is for the autopilot.
    const DriverState& next(const Seat& seat, const Input& input, const Neighbours& neighbours,
                            const std::optional<Guidance>& guidance);
    const DriverState& state() const { return state_; }
    const PlayerCar& car() const { return player_; }

    void return_to_road(std::span<const Car> traffic) { player_.return_to_road(traffic); }
    /// Any pedal or steering also takes the car back from it.
    void toggle_autopilot();
    /// From now on these take the place of the autopilot's own, while it goes on steering.
    void put_feet_on(std::optional<Pedals> pedals) { feet_ = pedals; }
    void set_roads(RoadState roads) { player_.set_roads(roads); }

private:
    void follow_tour(const Seat& seat);
    void drive(Controls controls, const Neighbours& neighbours,
               const std::optional<Guidance>& guidance);

    const City& city_;
    std::uint64_t seed_;
    std::optional<Tour> tour_;
    PlayerCar player_;
    std::optional<Autopilot> autopilot_;
    std::optional<Pedals> feet_;
    Cameras cameras_;
    DriverState state_;
};

}  // namespace malecon
