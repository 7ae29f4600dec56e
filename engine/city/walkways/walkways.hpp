// Where people walk: pavements, footways and squares, with the crossings and doors among them.
#pragma once

#include <malecon/traffic/people.hpp>

#include "city/city.hpp"

namespace malecon {

/// Its network is one of paths, whose heights are from the ground. It has no `road_index`.
struct Walkways : Streets {
    std::vector<PathKind> kinds{};  // by path
};

/// This takes about as long as laying the roads did, so it is left until somebody asks for people.
Walkways walkways_of(const City& city);

}  // namespace malecon
