// Which lanes of a carriageway lead to which of its exits: by their arrows, or else by custom.
#pragma once

#include "turns.hpp"

namespace malecon {

/// Some lanes of one carriageway, with the kerbside one in the lowest bit.
using LaneSet = std::uint32_t;

class LaneChoice {
public:
    /// `exits` are all the ways on from `in`, as places in `ways`. All must outlive it.
    LaneChoice(const RoadPlan& plan, const Carriageway& in, std::span<const Carriageway> ways,
               std::span<const std::uint32_t> exits);

    /// The lanes that are open to cars and lead to exit number `exit`. Unless the road `goes_on`,
    /// every lane without arrows may turn either way.
    LaneSet lanes_to(std::size_t exit, bool goes_on) const;

private:
    void name_exits();
    /// Gives `arrow` to the exits whose angles are `wanted`, and says whether there are any.
    template <class Wanted>
    bool name(Arrow arrow, Wanted wanted);

    struct Exit {
        float angle;      // radians to the left
        Arrows arrows{};  // that point to it

        bool is_straight() const { return std::abs(angle) < straight_on; }
    };

    DrivingSide side_;
    std::vector<Exit> exits_;
    std::vector<LaneRule> rules_;  // from the kerb
    Arrows painted_;               // on any lane
};

}  // namespace malecon
