// Where trees stand.
#pragma once

#include "city/city.hpp"

namespace malecon {

constexpr float tallest_wild_tree = 17;  // metres

/// Whether it would be out of the traffic's way, and out of the water.
bool has_room(const Roadworks& city, const Tree& tree);

/// What covers the land at `place`. Of two areas that overlap, the smaller counts.
std::optional<Cover> cover_at(const Townscape& city, glm::vec2 place);

/// Those of the woods among hills whose feet are in `area`. They are worked out when asked for.
std::vector<Tree> wild_trees_in(const City& city, const Rect& area);

}  // namespace malecon
