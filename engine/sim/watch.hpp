// The ground on which cars must be awake. Cars that heed each other need more of it than is seen:
// they must have settled among their leaders and the cross traffic before they come into sight.
#pragma once

#include "sight/sight.hpp"

namespace malecon {

/// The smallest rectangle around some patches of a cell. There must be one at least.
PatchRect bounds_of(Cell cell, PatchMask mask, int level = 0);

class Watch {
public:
    static constexpr float near_player = 70;  // metres, all the way round
    static constexpr float settling = 40;     // metres beyond what may be seen

    explicit Watch(const Grid& grid) : grid_(grid), ground_(grid), before_(grid) {}

    /// Starts a tick with no ground.
    void clear();
    /// Adds `patches`, and all within `margin` metres of them.
    void add(const PatchSet& patches, float margin);
    void add(const Rect& area) { add(PatchRect::fine(grid_, area)); }

    bool covers(const Rect& rect) const { return ground_.touches(PatchRect::fine(grid_, rect)); }
    const PatchSet& ground() const { return ground_; }
    const PatchSet& ground_before() const { return before_; }

private:
    void add(const PatchRect& patches);

    Grid grid_;
    PatchSet ground_;
    PatchSet before_;
};

}  // namespace malecon
