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
// of the cell behind the point, or right at the point for slopes that go down.
//
// Hills go into the same horizon, as squares that lie under the ground all around them.
#include <malecon/culling/pvs.hpp>

#include <algorithm>
#include <cmath>
#include <deque>

#include "horizon.hpp"

namespace malecon {
namespace {

constexpr float ring_width = 1.0f;  // metres; finer rings let walls hide what is closer behind them

class CellBaker {
public:
    CellBaker(const PvsScene& scene, Cell eye_cell, float range)
        : scene_(scene),
          eyes_(scene.eye_grid().rect_of(eye_cell)),
          highest_eye_(scene.highest_eye(eye_cell)),
          range_(range),
          growth_(stray_at(range)),
          is_hilly_(!scene.ground().is_flat()),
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
        PatchMask seen;                      // its ground
        const TileRelief* relief = nullptr;  // among hills, once any of it has shown
    };

    /// A square of tiles. Most are hidden whole, which spares looking at each.
    struct District {
        static constexpr int side = 4;
        Rect rect;
        float top = std::numeric_limits<float>::lowest();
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

    /// On flat ground nothing hides what is below the eye, so no slope need go down.
    float lowest_slope() const { return is_hilly_ ? -steepest_slope : 0; }
    Slope wall_slope(float top, float nearest, float farthest) const {
        return slope_to(top - highest_eye_, farthest, nearest, lowest_slope());
    }
    Slope target_slope(float top, const Bearing& bearing) const {
        return static_cast<Slope>(
            slope_to(top - highest_eye_, bearing.distance, bearing.farthest, lowest_slope()) + 1);
    }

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
        horizon_.reset(
            wall_slope(std::max(scene_.occluder_height_at(point), highest_eye_ - range_), 0, 0));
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
        Tile& tile = tiles_[index];
        const Bearing bearing = bearing_of(tile.rect);
        if (is_hilly_ && tile.relief == nullptr)
            tile.relief = &reliefs_.emplace_back(scene_.relief_of(tile.cell));
        if (is_hilly_ && bearing.farthest < farthest_hill) schedule_hill(tile, bearing.distance);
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
            part.farthest = std::min(part.farthest, bearing.farthest);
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
        schedule_test({.step = Step::test_ground,
                       .patch_x = static_cast<std::uint8_t>(corner.x),
                       .patch_y = static_cast<std::uint8_t>(corner.y),
                       .patches = static_cast<std::uint8_t>(patches),
                       .subject = index},
                      bearing_of(square_of(tile, corner, patches)),
                      is_hilly_ ? range_of(tile.relief->traffic_tops, corner, patches).high
                                : tile.traffic_top);
    }

    static Rect square_of(const Tile& tile, Cell corner, int patches) {
        const float patch = tile.rect.size().x / patches_per_side;
        return {tile.rect.min + glm::vec2(corner) * patch,
                tile.rect.min + glm::vec2(corner + patches) * patch};
    }

    static HeightRange range_of(const TileRelief::Heights& heights, Cell corner, int patches) {
        HeightRange range;
        CellRange{corner, corner + patches - 1}.for_each(
            [&](Cell patch) { range.add(heights[patch.y * patches_per_side + patch.x]); });
        return range;
    }

    /// In squares that grow with the distance.
    void schedule_hill(const Tile& tile, float distance) {
        constexpr float finest_within = 40;  // metres
        const int patches = distance < finest_within ? 1 : distance < 4 * finest_within ? 2 : 4;
        CellRange{{0, 0}, Cell(patches_per_side / patches - 1)}.for_each([&](Cell at) {
            const Rect square = square_of(tile, at * patches, patches);
            const Bearing bearing =
                bearing_of(local(square.centre()), {1, 0}, square.size() / 2.0f);
            if (bearing.arc.empty() || bearing.distance == 0 || bearing.farthest > range_) return;
            schedule_raise(bearing, range_of(tile.relief->floors, at * patches, patches).low);
        });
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
        schedule_raise({arc, is_hilly_ ? glm::length(nearest_on_segment(from, to, {})) : 0, far},
                       wall.height);
    }

    void schedule_raise(const Bearing& bearing, float top) {
        schedule({.first_ray = static_cast<std::int16_t>(std::ceil(bearing.arc.first)),
                  .last_ray = static_cast<std::int16_t>(bearing.arc.last),
                  .slope = wall_slope(top, bearing.distance, bearing.farthest)},
                 ring_of(bearing.farthest) + 1);
    }

    void schedule_test(Task task, const Bearing& bearing, float top) {
        if (bearing.arc.empty() || bearing.distance > range_) return;
        task.first_ray = static_cast<std::int16_t>(bearing.arc.first);
        task.last_ray = static_cast<std::int16_t>(std::min(bearing.arc.last + 1, ray_count - 1.0f));
        task.slope = target_slope(top, bearing);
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
                        .distance = glm::length(glm::max(glm::abs(offset) - half_size, 0.0f)),
                        .farthest = glm::length(glm::abs(offset) + half_size)};
        if (bearing.distance == 0) return {{0, ray_count - 1}, 0, bearing.farthest};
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
    bool is_hilly_;
    std::vector<Tile> tiles_;
    std::deque<TileRelief> reliefs_;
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
