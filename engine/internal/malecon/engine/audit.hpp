// The brute-force twin of every shortcut: sight lines cast against the buildings themselves.
// An audit samples, so it can find a fault but cannot prove that there is none.
#pragma once

#include <malecon/engine/simulation.hpp>

namespace malecon {

struct Hit {
    float share;  // of the way along the line
    ObjectId building;
};

/// The first building that the line from `from` to `to` meets.
std::optional<Hit> first_hit(const City& city, glm::vec3 from, glm::vec3 to);
/// Whether any of `views` shows a corner of a car.
bool is_in_sight(const City& city, std::span<const View> views, const Pose& pose, Look look);

struct PvsAudit {
    std::size_t sight_lines = 0;
    std::size_t wrongly_hidden = 0;  // lines that reach an object, or a place for a car, left out
    std::size_t buildings_in_range = 0;
    std::size_t buildings_kept = 0;
    std::size_t buildings_reached = 0;

    void operator+=(const PvsAudit& other);
};

/// Holds `kept` against sight lines, up to `range` long, from eyes all over `cell`: also on its
/// very edges and at the limits of its heights.
PvsAudit audit_cell(const City& city, Cell cell, const PvsCell& kept, float range, int lines,
                    Random& random);

/// Watches every car of a simulation, asleep or not, from its first tick on.
class DriveAudit {
public:
    /// All are summed over the ticks.
    struct Tally {
        std::size_t drawn = 0;
        std::size_t in_sight = 0;
        std::size_t wrongly_hidden = 0;  // in sight, but not drawn
        std::size_t popped = 0;          // came, went, jumped or changed its look in sight
    };

    explicit DriveAudit(const City& city) : city_(city) {}

    /// To be called after each tick.
    void watch(const Fleet& fleet, const Frame& frame);
    const Tally& tally() const { return tally_; }

private:
    struct Body {
        Pose pose;
        Look look;
    };
    bool is_watched(const std::optional<Body>& body, const Frame& frame) const;

    const City& city_;
    std::vector<std::optional<Body>> bodies_;  // on the tick before
    std::vector<View> views_;
    Tally tally_;
};

}  // namespace malecon
