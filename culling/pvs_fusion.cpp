// Occluder fusion by shrinking and sampling, after Wonka, Wimmer and Schmalstieg, "Visibility
// Preprocessing with Occluder Fusion for Urban Walkthroughs".
//
// Every sight line leaves the eye's cell through one of its sides, close to one of a row of sample
// points and close to one of a fan of rays from that point. It strays from that ray by less than
// `occluder_margin`. So where the ray meets an occluder, the line is inside a real building, and
// where the line meets a target, the ray is inside that target grown by as much.
//
// From each point we go outward and keep a horizon: for each ray, the steepest slope walled off so
// far. Slopes are taken from the eye that sees most: at the top of the band, and a whole diagonal
// of the cell behind the point.
#include <malecon/culling/pvs.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace malecon {
namespace {

constexpr int points_per_side = 10;
constexpr int ray_count = 4096;  // over the half plane in front of a side
constexpr float eye_setback = pvs_cell_size * std::numbers::sqrt2_v<float>;
constexpr float ring_width = 1.0f;  // metres; finer rings let walls hide what is closer behind them

/// How far a sight line can be from its ray, `distance` from the sample point.
constexpr float stray_at(float distance) {
    constexpr float rounding = 0.04f;  // of floats, and of the shrinking
    return pvs_cell_size / points_per_side / 2 + distance * 2 / (ray_count - 1) + rounding;
}
constexpr float farthest_wall = 630;
static_assert(stray_at(farthest_wall) <= occluder_margin);

using Slope = std::int16_t;  // in 1024ths

/// Heights are from the highest eye.
float slope_to(float height, float distance) {
    constexpr float steepest = 32000;
    return std::clamp(height * 1024 / (distance + eye_setback), 0.0f, steepest);
}
Slope wall_slope(float height, float distance) {
    return static_cast<Slope>(slope_to(height, distance));
}
Slope target_slope(float top, float distance) {
    return static_cast<Slope>(slope_to(top, distance) + 1);
}

/// A span of the fan, in rays, not rounded.
struct RaySpan {
    float first = std::numeric_limits<float>::max();
    float last = std::numeric_limits<float>::lowest();

    bool empty() const { return first > last; }
    void add(float ray) {
        first = std::min(first, ray);
        last = std::max(last, ray);
    }
    /// Adds what lies in front of the side, where x >= 0, of an edge's end and of the edge itself.
    void add_edge(glm::vec2 from, glm::vec2 to) {
        constexpr float middle = (ray_count - 1) / 2.0f;
        // Rays are evenly spaced around a diamond, which needs no arc tangent.
        if (to.x > 0) add(middle + middle * to.y / (to.x + std::abs(to.y)));
        if ((from.x > 0) != (to.x > 0))
            add((cross(from, to) > 0) == (from.x > 0) ? 2 * middle : 0.0f);
    }
};

/// Where a convex shape lies, as seen from the sample point.
struct Bearing {
    RaySpan arc;
    float distance = 0;  // to its nearest point
};

class Horizon {
public:
    void reset(Slope slope) { slopes_.fill(slope); }
    void raise(int first, int last, Slope slope) {
        for (int ray = first; ray <= last; ++ray) slopes_[ray] = std::max(slopes_[ray], slope);
    }
    bool hides(int first, int last, Slope slope) const {
        constexpr int batch = 16;  // compared at once, in vector registers
        for (; first + batch <= last; first += batch) {
            Slope lowest = slope;
#pragma GCC unroll 1
            for (int i = 0; i < batch; ++i) lowest = std::min(lowest, slopes_[first + i]);
            if (lowest < slope) return false;
        }
        while (first <= last && slopes_[first] >= slope) ++first;
        return first > last;
    }

private:
    std::array<Slope, ray_count> slopes_{};
};

class CellBaker {
public:
    CellBaker(const PvsScene& scene, Cell eye_cell, float range)
        : scene_(scene),
          eyes_(scene.eye_grid().rect_of(eye_cell)),
          highest_eye_(scene.highest_eye(eye_cell)),
          range_(range),
          growth_(stray_at(range)),
          seen_(scene.object_count()),
          rings_(static_cast<std::size_t>(ring_of(range + 2 * eye_setback)) + 2, none) {}

    PvsCell bake() {
        gather_tiles();
        keep_what_touches_the_cell();
        for (const glm::vec2 outward : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}})
            for (int i = 0; i < points_per_side; ++i) {
                const float along = (static_cast<float>(i) + 0.5f) / points_per_side - 0.5f;
                look(eyes_.centre() + (outward / 2.0f + left_of(outward) * along) * pvs_cell_size,
                     outward);
            }

        PvsCell result{.objects = std::move(objects_), .ground = {}};
        std::ranges::sort(result.objects);
        for (const Tile& tile : tiles_)
            if (tile.seen != 0) result.ground.push_back({tile.cell, tile.seen});
        return result;
    }

private:
    /// A grid cell within range.
    struct Tile {
        Cell cell;
        Rect rect;
        float top;  // of all that stands on it
        float traffic_top;
        PatchMask seen;  // its ground
    };

    /// A square of tiles. Most are hidden whole, which spares looking at each.
    struct District {
        static constexpr int side = 4;
        Rect rect;
        float top = 0;
        std::vector<std::uint32_t> tiles;
    };

    enum class Step : std::uint8_t {
        raise_wall,
        open_district,
        open_tile,
        test_object,
        test_ground
    };

    /// Something to do once the horizon holds all nearer walls.
    struct Task {
        Step step = Step::raise_wall;
        std::uint8_t patch_x = 0;  // a square of ground within a tile
        std::uint8_t patch_y = 0;
        std::uint8_t patches = 0;
        std::int16_t first_ray = 0;
        std::int16_t last_ray = 0;
        Slope slope = 0;
        std::uint32_t subject = 0;  // a district, a tile or an object
        std::uint32_t next = 0;     // in the same ring
    };
    static constexpr std::uint32_t none = ~0U;

    static int ring_of(float distance) { return static_cast<int>(distance / ring_width); }

    void gather_tiles() {
        const CellRange near = scene_.grid().cells_in(eyes_.grown(range_));
        const Grid squares{scene_.grid().rect_of(near.first).min,
                           scene_.grid().cell_size * District::side,
                           (near.last - near.first) / District::side + 1};
        districts_.resize(squares.cell_count());
        near.for_each([&](Cell cell) {
            const float traffic_top = scene_.traffic_top(cell);
            Tile tile{cell, scene_.grid().rect_of(cell), traffic_top, traffic_top, 0};
            if (tile.rect.distance_to(eyes_) > range_) return;
            for (const std::uint32_t target : scene_.targets_in(cell))
                tile.top = std::max(tile.top, scene_.target(target).top);
            const Cell square = (cell - near.first) / District::side;
            District& district = districts_[squares.index_of(square)];
            district.rect = squares.rect_of(square);
            district.top = std::max(district.top, tile.top);
            district.tiles.push_back(static_cast<std::uint32_t>(tiles_.size()));
            tiles_.push_back(tile);
        });
        std::erase_if(districts_, [](const District& district) { return district.tiles.empty(); });
    }

    void keep_what_touches_the_cell() {
        for (Tile& tile : tiles_) {
            if (!tile.rect.overlaps(eyes_)) continue;
            const PatchRect under = PatchRect::fine(scene_.grid(), eyes_.grown(-growth_));
            if (under.cells().first == tile.cell) tile.seen = under.mask_in(tile.cell);
            for (const std::uint32_t index : scene_.targets_in(tile.cell))
                if (const PvsTarget& target = scene_.target(index);
                    bounds_of(target.corners).overlaps(eyes_))
                    keep(target.object);
        }
    }

    void keep(ObjectId object) {
        if (seen_[static_cast<std::size_t>(object)]) return;
        seen_[static_cast<std::size_t>(object)] = true;
        objects_.push_back(object);
    }

    /// Keeps all that shows from `point`, in the half plane toward `outward`.
    void look(glm::vec2 point, glm::vec2 outward) {
        point_ = point;
        outward_ = outward;
        horizon_.reset(wall_slope(scene_.occluder_height_at(point) - highest_eye_, 0));
        tasks_.clear();
        ring_ = 0;
        for (std::uint32_t i = 0; i < districts_.size(); ++i)
            schedule_test({.step = Step::open_district, .subject = i},
                          bearing_of(districts_[i].rect), districts_[i].top);

        for (; ring_ < static_cast<int>(rings_.size()); ++ring_)
            while (rings_[ring_] != none) {
                const Task task = tasks_[rings_[ring_]];
                rings_[ring_] = task.next;
                perform(task);
            }
    }

    void perform(const Task& task) {
        if (task.step == Step::raise_wall) {
            horizon_.raise(task.first_ray, task.last_ray, task.slope);
            return;
        }
        if (horizon_.hides(task.first_ray, task.last_ray, task.slope)) return;
        if (task.step == Step::open_district) open_district(task.subject);
        if (task.step == Step::open_tile) open_tile(task.subject);
        if (task.step == Step::test_object) keep(ObjectId{task.subject});
        if (task.step == Step::test_ground) refine_ground(task);
    }

    void open_district(std::uint32_t index) {
        for (const std::uint32_t tile : districts_[index].tiles)
            schedule_test({.step = Step::open_tile, .subject = tile}, bearing_of(tiles_[tile].rect),
                          tiles_[tile].top);
    }

    void open_tile(std::uint32_t index) {
        const Tile& tile = tiles_[index];
        const Bearing bearing = bearing_of(tile.rect);
        schedule_ground(index, {0, 0}, patches_per_side);
        for (const std::uint32_t wall : scene_.walls_in(tile.cell))
            schedule_wall(scene_.wall(wall));
        for (const std::uint32_t target_index : scene_.targets_in(tile.cell)) {
            const PvsTarget& target = scene_.target(target_index);
            const auto object = static_cast<std::uint32_t>(target.object);
            if (seen_[object]) continue;
            // Only the part on this tile is in question; other tiles answer for theirs.
            Bearing part = bearing_of(target);
            part.arc = {std::max(part.arc.first, bearing.arc.first),
                        std::min(part.arc.last, bearing.arc.last)};
            part.distance = std::max(part.distance, bearing.distance);
            schedule_test({.step = Step::test_object, .subject = object}, part, target.top);
        }
    }

    /// A square of ground shows: keep it if it is one patch, else try its quarters.
    void refine_ground(const Task& task) {
        const Cell corner{task.patch_x, task.patch_y};
        if (task.patches == 1) {
            tiles_[task.subject].seen |= mask_of(corner, corner);
            return;
        }
        const int half = task.patches / 2;
        for (const Cell quarter : {Cell(0, 0), {1, 0}, {0, 1}, {1, 1}})
            schedule_ground(task.subject, corner + quarter * half, half);
    }

    void schedule_ground(std::uint32_t index, Cell corner, int patches) {
        const Tile& tile = tiles_[index];
        if ((mask_of(corner, corner + patches - 1) & ~tile.seen) == 0) return;
        const float patch = scene_.grid().cell_size / patches_per_side;
        const Rect square{tile.rect.min + glm::vec2(corner) * patch,
                          tile.rect.min + glm::vec2(corner + patches) * patch};
        schedule_test({.step = Step::test_ground,
                       .patch_x = static_cast<std::uint8_t>(corner.x),
                       .patch_y = static_cast<std::uint8_t>(corner.y),
                       .patches = static_cast<std::uint8_t>(patches),
                       .subject = index},
                      bearing_of(square), tile.traffic_top);
    }

    void schedule_wall(const PvsScene::Wall& wall) {
        const glm::vec2 from = local(wall.from);
        const glm::vec2 to = local(wall.to);
        const bool faces_the_point = cross(from, to) < 0;
        if (!faces_the_point || (from.x <= 0 && to.x <= 0)) return;
        const float far = std::sqrt(std::max(glm::dot(from, from), glm::dot(to, to)));
        if (far > std::min(farthest_wall, range_)) return;
        RaySpan arc;
        arc.add_edge(from, to);
        arc.add_edge(to, from);
        schedule({.first_ray = static_cast<std::int16_t>(std::ceil(arc.first)),
                  .last_ray = static_cast<std::int16_t>(arc.last),
                  .slope = wall_slope(wall.height - highest_eye_, far)},
                 ring_of(far) + 1);
    }

    void schedule_test(Task task, const Bearing& bearing, float top) {
        if (bearing.arc.empty() || bearing.distance > range_) return;
        task.first_ray = static_cast<std::int16_t>(bearing.arc.first);
        task.last_ray = static_cast<std::int16_t>(std::min(bearing.arc.last + 1, ray_count - 1.0f));
        task.slope = target_slope(top - highest_eye_, bearing.distance);
        schedule(task, ring_of(bearing.distance));
    }

    void schedule(Task task, int ring) {
        std::uint32_t& first = rings_[std::max(ring, ring_)];
        task.next = first;
        first = static_cast<std::uint32_t>(tasks_.size());
        tasks_.push_back(task);
    }

    /// In a frame with the sample point at the origin and x outward.
    glm::vec2 local(glm::vec2 world) const {
        const glm::vec2 offset = world - point_;
        return {glm::dot(offset, outward_), cross(outward_, offset)};
    }

    Bearing bearing_of(const Rect& rect) const {
        const float half = rect.size().x / 2 + growth_;
        return bearing_of(local(rect.centre()), {1, 0}, {half, half});
    }

    Bearing bearing_of(const PvsTarget& target) const {
        const glm::vec2 corner = local(target.corners[0]);
        const glm::vec2 along = local(target.corners[1]) - corner;
        const glm::vec2 across = local(target.corners[3]) - corner;
        const glm::vec2 size{glm::length(along), glm::length(across)};
        return bearing_of(corner + (along + across) / 2.0f, along / size.x, size / 2.0f + growth_);
    }

    /// Of a rectangle in the local frame, whose first side runs along the unit `axis`.
    static Bearing bearing_of(glm::vec2 centre, glm::vec2 axis, glm::vec2 half_size) {
        const glm::vec2 along = axis * half_size.x;
        const glm::vec2 across = left_of(axis) * half_size.y;
        if (centre.x + std::abs(along.x) + std::abs(across.x) < 0) return {};
        const glm::vec2 offset{glm::dot(centre, axis), cross(axis, centre)};
        Bearing bearing{.arc = {},
                        .distance = glm::length(glm::max(glm::abs(offset) - half_size, 0.0f))};
        if (bearing.distance == 0) return {{0, ray_count - 1}, 0};
        const std::array corners{centre - along - across, centre + along - across,
                                 centre + along + across, centre - along + across};
        for_each_edge(corners, [&](glm::vec2 a, glm::vec2 b) { bearing.arc.add_edge(a, b); });
        return bearing;
    }

    const PvsScene& scene_;
    Rect eyes_;
    float highest_eye_;
    float range_;
    float growth_;  // of every target
    std::vector<Tile> tiles_;
    std::vector<District> districts_;
    std::vector<bool> seen_;
    std::vector<ObjectId> objects_;

    glm::vec2 point_{};
    glm::vec2 outward_{};
    Horizon horizon_;
    std::vector<Task> tasks_;
    std::vector<std::uint32_t> rings_;  // the first task of each
    int ring_ = 0;
};

}  // namespace

PvsCell bake_fused(const PvsScene& scene, Cell eye_cell, float range) {
    return CellBaker(scene, eye_cell, range).bake();
}

}  // namespace malecon
