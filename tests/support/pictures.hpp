#pragma once

#include <string>

namespace malecon {

/// At 20 places along a tour, the largest share of the pixels in which any way of culling differs
/// from none.
double worst_difference_by_culling(const std::string& city_name);

}  // namespace malecon
