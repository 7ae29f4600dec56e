// What a wheel rolls on.
#pragma once

#include "streets.hpp"

namespace malecon {

struct Surface {
    enum class Kind : std::uint8_t { road, pavement, earth };

    Kind kind = Kind::road;
    Paving paving = Paving::asphalt;  // of a road
    float step = 0;                   // metres above the floor
};

/// Keeps the streets near the last place that was asked about.
class Surfaces {
public:
    /// `city` must outlive it.
    explicit Surfaces(const City& city) : city_(&city) {}

    /// Of a point on the floor.
    Surface at(glm::vec3 point);

private:
    const City* city_;
    Rect known_;
    std::vector<Strip> strips_;
    std::vector<Polygon> widenings_;
};

}  // namespace malecon
