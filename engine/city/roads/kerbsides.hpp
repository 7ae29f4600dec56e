// What lies between a road's lanes and its pavements: cycle lanes and parking bays. Both are taken
// from the pavement, so neither changes where the traffic drives.
#pragma once

#include "city/city.hpp"
#include "city/region.hpp"

namespace malecon {

/// One edge of a road's lanes.
struct Kerb {
    /// 0 is on the right of one who goes forward, as in `Road::kerbsides`.
    Kerb(const Streets& city, RoadId id, std::size_t side)
        : road(city.network.road(id)),
          kerbside(road.kerbsides[side]),
          leftward(side == 0 ? -1 : 1) {}
    /// That which a road lane keeps to.
    static Kerb of(const Streets& city, const Lane& lane);

    /// At `metres` along the road and `out` beyond the edge. It has the road's height and heading.
    Pose at(float metres, float out) const;
    /// A strip outside the edge, with slanting ends that reach `taper` metres farther.
    Polygon strip(float start, float end, float depth, float taper) const;

    const Road& road;
    const Kerbside& kerbside;
    float leftward;
};

/// Gives the lanes the cycle lanes that the plan asks for, wherever there is room all along.
void lay_cycle_lanes(Catalogue& city);
/// The stretch of its road over which a lane's cycle lane has its full width.
RoadSpan cycle_span(const Streets& city, const Lane& lane);
bool has_cycle_lane(const Streets& city, RoadId road, std::size_t side);

/// The ground that the cycle lanes and `bays` near `area` take from the pavements.
struct Bay;
std::vector<Polygon> widenings_near(const City& city, const Rect& area, std::span<const Bay> bays);

}  // namespace malecon
