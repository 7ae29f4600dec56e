#pragma once

#include "city/city.hpp"

namespace malecon {

/// Where an actor can come on unseen. It asks the PVS itself, so that the answer is the
/// same under every algorithm.
class HidingPlaces {
public:
    /// `city` must outlive it.
    explicit HidingPlaces(const City& city) : city_(&city) {}

    /// True proves that none of `views` shows a car there.
    bool hides(const Pose& pose, Look look, std::span<const View> views);

private:
    const City* city_;
    std::optional<Cell> eye_cell_;
    std::vector<PvsCell::Ground> seen_from_there_;
};

}  // namespace malecon
