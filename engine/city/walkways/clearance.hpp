// Whether people have room to walk along a straight line on the ground.
#pragma once

#include "city/roads/parking.hpp"

namespace malecon {

class Clearance {
public:
    static constexpr float steepest_path = 0.4f;

    /// `city` must outlive it.
    explicit Clearance(const City& city);

    /// Of buildings, parked cars, the walls of bridges and trenches, water and cliffs.
    bool is_open(glm::vec2 from, glm::vec2 to, float most_slope = steepest_path) const;
    /// And of the traffic.
    bool is_walkable(glm::vec2 from, glm::vec2 to, float most_slope = steepest_path) const;
    bool has_bays(RoadId road, std::size_t side) const;

    const City& city() const { return city_; }

private:
    const City& city_;
    std::vector<std::array<bool, 2>> has_bays_;
    std::vector<ParkedCar> cars_;
    RectIndex car_index_;
};

}  // namespace malecon
