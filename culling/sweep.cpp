// The traversal of §2.3, after Batagelo and Wu, "Dynamic Scene Occlusion Culling using a Regular
// Grid": a Bresenham line of seed cells along the line of sight, and from each a walk to either
// side.
//
// The thesis ends the line at the far plane, which misses the corners of a wide frustum that lies
// askew and the ground behind a camera that looks down. Here the line runs both ways for as long as
// the frustum does, and a seed that has left the frustum steps back in.
#include <malecon/culling/grid.hpp>

#include <algorithm>
#include <cmath>

namespace malecon {
namespace {

/// Bresenham's line, one whole step along the major axis at a time.
class SeedLine {
public:
    SeedLine(int start, float slope)
        : minor_(start),
          side_(slope < 0 ? -1 : 1),
          rise_(static_cast<int>(std::abs(slope) * run)) {}

    int minor() const { return minor_; }
    void step() {
        error_ += rise_;
        if (2 * error_ < run) return;
        minor_ += side_;
        error_ -= run;
    }

private:
    static constexpr int run = 4096;
    int minor_;
    int side_;
    int rise_;
    int error_ = 0;
};

/// The part of the frustum that lies between `from` and `to` along the `major` axis.
Rect slice(const Ring& corners, int major, float from, float to) {
    Rect part;
    for_each_edge(corners, [&](glm::vec2 a, glm::vec2 b) {
        if (a[major] > b[major]) std::swap(a, b);
        if (b[major] < from || a[major] > to) return;
        const auto at = [&](float place) {
            return glm::mix(a, b, (place - a[major]) / (b[major] - a[major]));
        };
        part.add(a[major] < from ? at(from) : a);
        part.add(b[major] > to ? at(to) : b);
    });
    return part;
}

}  // namespace

void sweep(const Grid& grid, const GroundFrustum& frustum, std::vector<Cell>& cells) {
    const glm::vec2 heading = frustum.heading();
    const int major = std::abs(heading.x) >= std::abs(heading.y) ? 0 : 1;
    const int minor = 1 - major;
    const CellRange extent = grid.cells_in(frustum.bounds());

    const auto walk_sideways = [&](Cell seed) {
        const Rect square = grid.rect_of(seed);
        const Rect part = slice(frustum.corners(), major, square.min[major], square.max[major]);
        if (part.empty()) return;
        const CellRange span = grid.cells_in(part);
        if (span.first[minor] > span.last[minor]) return;
        seed[minor] = std::clamp(seed[minor], span.first[minor], span.last[minor]);
        for (Cell cell = seed; cell[minor] <= span.last[minor]; ++cell[minor])
            cells.push_back(cell);
        for (Cell cell = seed; --cell[minor] >= span.first[minor];) cells.push_back(cell);
    };

    const Cell eye = grid.cell_at(frustum.eye());
    const int ahead = heading[major] < 0 ? -1 : 1;
    for (const int direction : {ahead, -ahead}) {
        SeedLine line(eye[minor], heading[minor] / heading[major] * static_cast<float>(direction));
        const int end = direction > 0 ? extent.last[major] : extent.first[major];
        for (Cell seed = eye; (end - seed[major]) * direction >= 0; seed[major] += direction) {
            seed[minor] = line.minor();
            line.step();
            const bool repeats_eye = direction != ahead && seed[major] == eye[major];
            if (!repeats_eye && seed[major] >= extent.first[major] &&
                seed[major] <= extent.last[major])
                walk_sideways(seed);
        }
    }
}

}  // namespace malecon
