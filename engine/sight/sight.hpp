// The ground on which a car might be seen: now, a tick ago, and lately.
#pragma once

#include <malecon/culling/patches.hpp>
#include <malecon/traffic/clock.hpp>

namespace malecon {

class Sight {
public:
    /// By which the ground that is mapped is wider than the views. With more it is swept less
    /// often, but more cars are awake.
    static constexpr GroundFrustum::Slack spare{.metres = 8, .radians = 0.06f};

    /// A place is remembered as seen for at least this long, and at most twice as long.
    static constexpr Tick memory = to_ticks(4);

    explicit Sight(const Grid& grid);

    /// Finds the frustums alone, which is all that A.Básico needs.
    void aim(std::span<const View> views, Tick now);
    /// Also has the patches in view, of those that are `unoccluded` if given. It sweeps the grid
    /// (§2.3) for wider views than these, and again only once these have left those.
    void map(std::span<const View> views, Tick now, const PatchSet* unoccluded);

    /// From now on all within `range` of these places is sensed, though it is not drawn.
    void sense_from(std::span<const glm::vec2> places, float range);
    bool senses(const Rect& rect) const;

    /// False proves that no view shows a car within `rect`. True proves nothing.
    bool may_see(const Rect& rect) const {
        if (!bounds_.overlaps(rect)) return false;
        for (const GroundFrustum& frustum : frustums_)
            if (frustum.may_see(rect))
                return unoccluded_ == nullptr || visible_.touches(PatchRect::fine(grid_, rect));
        return false;
    }
    /// Whether a car that turned up in `rect` on this tick would not be seen to.
    bool may_appear(const Rect& rect) const {
        if (!has_looked_) return true;
        return !senses(rect) &&
               (!may_see(rect) ||
                (was_mapped_ && has_swept_ && !before_.touches(PatchRect::fine(grid_, rect))));
    }
    /// False if a car could turn up in `rect` without the viewer knowing better.
    bool may_have_seen(const Rect& rect) const;

    std::span<const GroundFrustum> frustums() const { return frustums_; }
    bool is_mapped() const { return is_mapped_; }
    const Rect& bounds() const { return bounds_; }
    /// With some to spare around the views. It is empty for a tick that was only aimed.
    const PatchSet& visible() const { return visible_; }

private:
    void find_frustums(std::span<const View> views, Tick now);
    bool is_still_mapped(const PatchSet* unoccluded) const;
    void sweep_into(PatchSet& patches, std::span<const GroundFrustum> frustums);

    Grid grid_;
    std::vector<GroundFrustum> frustums_;
    std::vector<GroundFrustum> wider_;  // that were swept
    const PatchSet* unoccluded_ = nullptr;
    std::uint64_t unoccluded_edition_ = 0;
    Rect bounds_;
    std::vector<glm::vec2> sensors_;
    float sensor_range_ = 0;
    bool is_mapped_ = false;
    bool was_mapped_ = false;
    bool has_looked_ = false;  // before this tick
    bool has_swept_ = false;   // on this tick
    std::vector<Cell> swept_;
    PatchSet visible_;
    PatchSet before_;  // the last sweep but one
    PatchSet lately_;
    PatchSet earlier_;
};

}  // namespace malecon
