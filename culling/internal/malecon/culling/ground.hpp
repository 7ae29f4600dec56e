// The one ground. Every question of height comes here, and the answer is the very surface that is
// drawn.
//
// It is made of square cells of two triangles each. Where it has been worked, a cell's triangles
// are halved again and again, as far as is needed and with no cracks between them (Evans,
// Kirkpatrick and Townsend, "Right-Triangulated Irregular Networks").
#pragma once

#include <malecon/culling/grid.hpp>
#include <malecon/culling/height_field.hpp>

#include <bitset>
#include <optional>

namespace malecon {

/// Anticlockwise from above.
using Triangle = std::array<glm::vec3, 3>;

struct HeightRange {
    float low = std::numeric_limits<float>::max();
    float high = std::numeric_limits<float>::lowest();

    bool empty() const { return low > high; }
    void add(float height) { add({height, height}); }
    void add(const HeightRange& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

class Ground {
public:
    static constexpr float cell_size = 16;  // metres; cell (0, 0) has its corner at the origin
    static constexpr int steps = 8;         // of the finest triangles along a cell's side
    static constexpr float step = cell_size / steps;
    static constexpr std::size_t points_in_cell = std::size_t{steps + 1} * (steps + 1);

    /// One for each point of a cell, row by row.
    using Heights = std::array<float, points_in_cell>;

    /// What a cell should be like. Two cells must wish the same for the points that they share.
    struct Wish {
        Cell cell{};
        Heights heights{};
        Heights tolerances{};  // metres by which each may be missed, to save triangles
    };

    /// Flat, at height 0.
    Ground() = default;
    /// As `height_in(survey)` has it. It can be worked only within `area`.
    Ground(std::vector<HeightField> survey, const Rect& area);

    bool is_flat() const { return survey_.empty(); }
    float at(glm::vec2 place) const { return is_flat() ? 0 : sample(place); }
    glm::vec3 under(glm::vec2 place) const { return {place, at(place)}; }
    /// Metres above it.
    float rise_of(glm::vec3 point) const { return point.z - at(point); }
    /// Metres by which a point between two that are on it may miss it.
    float unevenness() const { return is_flat() ? 0 : 0.2f; }
    /// Whether `point` is on it, and not over or under it.
    bool holds(glm::vec3 point) const { return std::abs(rise_of(point)) <= unevenness(); }
    /// Metres up for each metre east and north, measured over `reach` to either side.
    glm::vec2 slope_at(glm::vec2 place, float reach) const;
    /// Holds every height in `area`, and those of the rest of the cells that it touches.
    HeightRange range_in(const Rect& area) const;
    /// No higher than any of it in `area`, which should be a few metres across.
    float lowest_in(const Rect& area) const;
    /// A wider range than `range_in`, which is quicker to find for a large area that has not been
    /// worked.
    HeightRange rough_range_in(const Rect& area) const;
    /// The share of the way along a line, a little before it first goes under the ground.
    std::optional<float> first_hit(glm::vec3 from, glm::vec3 to) const;

    // The rest is of ground that is not flat.

    static Rect rect_of(Cell cell) { return Grid{{}, cell_size, {}}.rect_of(cell); }
    /// Those that `area` reaches into.
    static CellRange cells_in(const Rect& area);
    static glm::vec2 place_of(Cell cell, std::size_t point) {
        return glm::vec2(cell * steps + Cell(point % (steps + 1), point / (steps + 1))) * step;
    }
    Heights heights_of(Cell cell) const;
    /// The points in `area`, whose edges must run through some.
    HeightField lattice_in(const Rect& area) const;
    bool is_worked(Cell cell) const { return detail_of(cell) != nullptr; }
    void add_triangles(Cell cell, std::vector<Triangle>& triangles) const;

    /// Within which it can be worked.
    Rect area() const { return corners_.bounds(); }
    /// The corners of the cells that can be worked. They may be changed until `work` is called.
    HeightField& corners() { return corners_; }
    /// Once. The wishes must keep a few cells away from the edge of the area.
    void work(std::vector<Wish> wishes);

private:
    struct Detail {
        Heights heights;
        std::bitset<points_in_cell> is_used;  // as a corner of a triangle
        HeightRange range;
    };
    static constexpr std::uint32_t no_detail = ~0U;

    float sample(glm::vec2 place) const;
    float corner(Cell cell) const;
    /// Its place in `corners_` and `detail_at_`, if it has one.
    std::optional<std::size_t> slot_of(Cell cell) const;
    const Detail* detail_of(Cell cell) const;

    std::vector<HeightField> survey_;
    HeightField corners_;
    Cell first_cell_{};
    std::vector<std::uint32_t> detail_at_;
    std::vector<Detail> details_;
};

}  // namespace malecon
