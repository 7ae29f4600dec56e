// Where people walk: along the pavements, round the corners and over the crossings.
#pragma once

#include <malecon/traffic/people.hpp>

#include "city/city.hpp"

namespace malecon {

/// Its roads are the paths, whose heights are from the ground. It has no `road_index`.
struct Walkways : Streets {
    std::vector<PathKind> kinds{};  // by path
};

/// Works them out from the roads. That takes about as long as laying the roads did, so it is left
/// until somebody asks for people.
Walkways walkways_of(const City& city);

}  // namespace malecon
