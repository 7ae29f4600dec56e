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

    explicit Watch(const Grid& grid) : grid_(grid), around_(grid), ground_(grid), before_(grid) {}

    /// For one tick: `patches` if there are any, with all within `margin` metres of them; and what
    /// is within `reach` of any of `places`. It costs little while those stay as they were.
    void cover(const PatchSet* patches, float margin, std::span<const glm::vec2> places = {},
               float reach = near_player);

    bool covers(const Rect& rect) const { return ground_.touches(PatchRect::fine(grid_, rect)); }
    const PatchSet& ground() const { return ground_; }
    /// Whether that may be other than it was a tick ago. If so, `ground_before` is what it was.
    bool has_changed() const { return has_changed_; }
    const PatchSet& ground_before() const { return before_; }

private:
    struct Source {
        const PatchSet* patches = nullptr;
        std::uint64_t edition = 0;
        float margin = 0;
        bool operator==(const Source&) const = default;
    };

    void spread(const PatchSet& patches, float margin);

    Grid grid_;
    Source source_;
    std::vector<PatchRect> near_;
    bool has_changed_ = false;
    PatchSet around_;  // the source
    PatchSet ground_;
    PatchSet before_;
};

}  // namespace malecon
