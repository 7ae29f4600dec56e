// The ground that roads cover.
#pragma once

#include "city/city.hpp"
#include "city/region.hpp"

namespace malecon {

constexpr float kerb_radius = 2.2f;      // metres, at a corner
constexpr float turn_half_width = 1.8f;  // metres kept free to either side of a turning car's path

/// Any other road has only a narrow shoulder.
bool has_pavement(const Road& road);
/// A map that spells out its turns may have each direction of a street as a road of its own.
inline bool is_one_direction_of_two(const RoadPlan& plan, const Road& road) {
    return plan.spells_out_turns() && road.lanes_backward == 0;
}
/// Metres of pavement on each side.
float pavement_width(const Road& road);

Line line_of(const Polyline& line);
Line line_of(std::span<const LanePoint> points);

Region region_of(const Slab& slab);

/// A band of ground that cars drive on.
struct Strip {
    Line centre;
    float half_width = 0;
    float pavement = 0;
    Paving paving = Paving::asphalt;

    Region region(float margin = 0) const {
        return Region::along(centre, half_width + margin, Region::Corners::round);
    }
};

/// The roads on the ground near `area`, and the turns there that leave the roads' own ground.
/// Beyond `area`, their ends may be cut off.
std::vector<Strip> strips_near(const Streets& city, const Rect& area);
/// False proves that none of those reaches into `area`. It is much quicker.
bool may_meet_a_strip(const Streets& city, const Rect& area);

}  // namespace malecon
