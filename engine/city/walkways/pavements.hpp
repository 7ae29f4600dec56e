// The lines that people follow along the sides of one road.
#pragma once

#include "city/city.hpp"
#include "city/region.hpp"

namespace malecon {

struct Pavements {
    /// In the road's direction. A side is in several runs where something blocks it.
    std::vector<Line> runs;
    /// Between the ends of two runs, over the road's own painted crossings or else near its ends.
    struct Across {
        glm::vec2 right;
        glm::vec2 left;
        bool is_marked;
    };
    std::vector<Across> crossings;
};

Pavements pavements_of(const City& city, RoadId id);

}  // namespace malecon
