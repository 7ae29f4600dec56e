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

    void return_to_road(std::span<const Car> traffic) { player_.return_to_road(traffic); }
    /// Any pedal or steering also takes the car back from it.
    void toggle_autopilot();

private:
    void follow_tour(const Seat& seat);
    void drive(Controls controls, const Neighbours& neighbours,
               const std::optional<Guidance>& guidance);

    const City& city_;
    std::uint64_t seed_;
    std::optional<Tour> tour_;
    PlayerCar player_;
    std::optional<Autopilot> autopilot_;
    Cameras cameras_;
    DriverState state_;
};

}  // namespace malecon
