// The holds of a car that does not keep to its lanes.
#pragma once

#include <malecon/traffic/footprint.hpp>

#include "street.hpp"

namespace malecon {

/// Metres that a car goes before it can well stop.
inline float sweep_of(const Car& car) {
    constexpr float longest = 45;
    return std::min(std::abs(car.speed) * (1 + std::abs(car.speed) / 8), longest);
}

/// Works out one owner's holds, in the street's scratch space.
class HoldMaker {
public:
    /// For footprints within `radius` of `middle`.
    HoldMaker(Street& street, glm::vec3 middle, float radius);

    /// On each lane whose cars would touch a car at `pose`. Those of one kind on one lane are
    /// joined.
    void cover(const Pose& pose, Look look, Hold::Kind kind, float speed = 0) {
        cover(Footprint::of(pose, look), pose.position.z, kind, speed);
    }
    /// The same for where a moving car is, and for the lanes that it must cross before it can stop.
    void cover_with_its_sweep(const Car& car);
    /// Adds the way that a car is likely to take along the lanes that its body is on.
    void claim_likely_way(const Car& car);
    /// Notes which bodies have room ahead, and gives all the holds to `owner`.
    void give_to(CarId owner, bool is_parked);

    std::vector<Hold>& holds() { return street_.scratch_holds; }

private:
    void cover(const Footprint& body, float height, Hold::Kind kind, float speed);
    /// One that is larger than any model is taken piece by piece, since lanes may bend beside it.
    void cover_in_pieces(const Car& car, Hold::Kind kind, float speed);
    void claim_onward(const Car& car, Hold hold, float metres);

    Street& street_;
};

}  // namespace malecon
