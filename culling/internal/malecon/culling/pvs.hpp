// The potentially visible set (§1.7.2): for each cell of the ground, all that an eye in it may see.
#pragma once

#include <malecon/culling/blocks.hpp>
#include <malecon/culling/culler.hpp>
#include <malecon/culling/ground.hpp>
#include <malecon/culling/patches.hpp>

#include <optional>

namespace malecon {

/// Goes up whenever any cell of the same buildings would come out otherwise, so that cells in
/// files are then baked anew. A test holds it to that.
constexpr std::uint32_t pvs_baker_version = 2;

constexpr float pvs_cell_size = 16;  // metres
/// Metres above the highest road near the cell. The PVS says nothing of eyes that are higher, or
/// under the ground.
constexpr float pvs_highest_eye = 3;
/// Metres of solid building that must surround a fused occluder on every side. The PVS is sampled,
/// and this is the farthest that a sight line can stray from the nearest sample.
constexpr float occluder_margin = 1.15f;

/// An upright box around some or all of a static object.
struct PvsTarget {
    std::array<glm::vec2, 4> corners{};  // a rectangle, anticlockwise
    float top = 0;
    ObjectId object{};
};

/// The ground, and where roads leave it.
struct Relief {
    struct Sunken {
        Rect ground;
        ObjectId object{};
        bool is_open = false;  // to the sky
        float floor = 0;
    };
    /// Land beyond the grid, which is kept whenever it is within range.
    struct Outlying {
        Rect ground;
        ObjectId object{};
    };

    std::vector<Box> raised;  // up to the roadway; among hills, of every road in the open
    std::vector<Sunken> sunken;
    std::shared_ptr<const Ground> ground = std::make_shared<Ground>();
    std::vector<Outlying> outlying{};
};

/// The ground of one grid cell, patch by patch and row by row.
struct TileRelief {
    using Heights = std::array<float, std::size_t{patches_per_side} * patches_per_side>;

    /// Metres of ground to every side of a patch that are no lower than its floor.
    static constexpr float margin = Ground::step;

    Heights floors;  // under which no sight line passes, not even through a tunnel
    Heights traffic_tops;
};

/// A grid cell with all that stands on it.
struct PvsTile {
    struct Target {
        glm::vec2 centre;
        glm::vec2 axis;  // of unit length, along its first side
        glm::vec2 half_size;
        float top;
        ObjectId object;
    };

    struct Cover {
        std::vector<WallBatch> walls;  // tallest first
        PatchMask solid = 0;           // within buildings that are taller than its traffic
    };

    Cell cell{};
    float top = 0;  // of its targets and its traffic
    float traffic_top = 0;
    std::vector<Target> targets;  // tallest first
    Lazy<Cover> cover;
    Lazy<std::unique_ptr<TileRelief>> relief;
};

/// What the PVS is worked out from. It prepares each part of the city when that is first asked
/// for, on whichever thread asks.
class PvsScene {
public:
    PvsScene() = default;
    /// The occluders of `blocks` must keep `occluder_margin`. No vehicle may reach more than
    /// `vehicle_height` above its road.
    PvsScene(const Grid& grid, Blocks blocks, std::vector<PvsTarget> targets, float vehicle_height,
             Relief relief = {});

    /// The grid whose patches stand for the places where traffic may be.
    const Grid& grid() const { return grid_; }
    /// The grid of eye cells.
    const Grid& eye_grid() const { return eye_grid_; }
    /// The cell that holds `eye`, if the PVS has one for that place and height.
    std::optional<Cell> cell_of(glm::vec3 eye) const;
    float vehicle_height() const { return vehicle_height_; }
    /// How high traffic reaches on a grid cell.
    float traffic_top(Cell cell) const;
    const Ground& ground() const { return *relief_.ground; }
    /// The top of an eye cell's band, which is high enough for a camera that trails a car.
    float highest_eye(Cell eye_cell) const {
        return road_top_in(eye_grid_.rect_of(eye_cell).grown(pvs_cell_size / 2)) + pvs_highest_eye;
    }
    const Relief& relief() const { return relief_; }
    template <class Visit>
    void for_each_sunken_in(const Rect& area, Visit visit) const {
        sunken_index_.for_each_in(area, [&](std::uint32_t index) { visit(relief_.sunken[index]); });
    }
    std::size_t object_count() const { return object_count_; }

    const Blocks& blocks() const { return blocks_; }

    std::span<const PvsTarget> targets() const { return targets_; }
    const PvsTarget& target(std::uint32_t index) const { return targets_[index]; }
    std::span<const std::uint32_t> targets_in(Cell cell) const {
        return target_index_.in_cell(cell);
    }

    /// Its cells are squares of tiles.
    const Grid& district_grid() const { return district_grid_; }
    /// Those within the grid, row by row.
    std::span<const PvsTile> tiles_of(Cell district) const;
    const PvsTile& tile(Cell cell) const;
    const PvsTile::Cover& cover_of(const PvsTile& tile) const;
    const TileRelief& relief_of(const PvsTile& tile) const;

private:
    float road_top_in(const Rect& area) const;
    CellRange cells_of(Cell district) const;
    TileRelief measure_relief(Cell cell) const;

    Grid grid_;
    Grid eye_grid_;
    Grid district_grid_;
    float vehicle_height_ = 0;
    std::size_t object_count_ = 0;
    Blocks blocks_;
    std::vector<PvsTarget> targets_;
    Relief relief_;
    std::vector<Lazy<std::vector<PvsTile>>> districts_;
    RectIndex target_index_;
    RectIndex raised_index_;
    RectIndex sunken_index_;
};

/// All that may be seen within range of one eye cell, in any direction. What it leaves out is
/// hidden from every eye in the cell that is within the band of heights and outside the buildings.
struct PvsCell {
    struct Ground {
        Cell cell;
        PatchMask patches;

        bool operator==(const Ground&) const = default;
    };

    std::vector<ObjectId> objects;  // ascending
    std::vector<Ground> ground;     // where traffic may be seen, row by row
    bool operator==(const PvsCell&) const = default;
};

/// Both work out one cell, and are pure functions of their arguments. The first lets occluders and
/// hills hide together what none hides alone; the second, the thesis's, tries one prism at a time.
PvsCell bake_fused(const PvsScene& scene, Cell eye_cell, float range);
PvsCell bake_by_prisms(const PvsScene& scene, Cell eye_cell, float range);

/// Adds to either's result the land beyond the grid.
void add_outlying(const PvsScene& scene, Cell eye_cell, float range, PvsCell& cell);
/// And what may be seen below the ground, through the trenches that it keeps.
void add_sunken(const PvsScene& scene, Cell eye_cell, float range, PvsCell& cell);

}  // namespace malecon
