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
// Hills go into the same horizon, as squares that lie under the ground all around them. Traffic on
// level ground needs no slopes: it is hidden behind the first wall that is taller than the eye and
// than itself.
#include <malecon/culling/horizon.hpp>
#include <malecon/culling/pvs.hpp>
#include <malecon/culling/wide_vectors.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "level_ground.hpp"

namespace malecon {
namespace {

constexpr int points_per_side = 10;
constexpr float eye_setback = pvs_cell_size * std::numbers::sqrt2_v<float>;

/// How far a sight line can be from its ray, `distance` from the sample point.
constexpr float stray_at(float distance) {
    return pvs_cell_size / points_per_side / 2 + ray_stray_at(distance);
}
static_assert(stray_at(farthest_wall) <= occluder_margin);
constexpr float farthest_hill = 2300;
static_assert(stray_at(farthest_hill) <= TileRelief::margin);

using Slope = Horizon::Level;  // in 1024ths
constexpr float steepest_slope = 32000;
constexpr float nothing = -1e6f;  // as a height

class CellBaker {
public:
    CellBaker(const PvsScene& scene, Cell eye_cell, float range)
        : scene_(scene),
          eyes_(scene.eye_grid().rect_of(eye_cell)),
          highest_eye_(scene.highest_eye(eye_cell)),
          level_top_(std::max(highest_eye_, scene.vehicle_height())),
          range_(range),
          is_hilly_(!scene.ground().is_flat()),
          least_slope_(is_hilly_ ? -steepest_slope : 0),
          half_tile_(scene.grid().cell_size / 2),
          seen_(scene.object_count()),
          rings_(static_cast<std::size_t>(ring_of(range + 2 * eye_setback)) + 2) {}

    PvsCell bake() {
        gather_tiles();
        keep_what_touches_the_cell();
        for (const glm::vec2 outward : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}})
            for (int i = 0; i < points_per_side; ++i) {
                const float along = (static_cast<float>(i) + 0.5f) / points_per_side - 0.5f;
                point_ =
                    eyes_.centre() + (outward / 2.0f + left_of(outward) * along) * pvs_cell_size;
                outward_ = outward;
                with_wide_vectors([this] { look(); });
            }

        PvsCell result{.objects = std::move(objects_), .ground = {}};
        std::ranges::sort(result.objects);
        for (const Tile& tile : tiles_)
            if (const PatchMask open = tile.seen & ~tile.solid; open != 0)
                result.ground.push_back({tile.own->cell, open});
        std::ranges::stable_sort(result.ground, {},
                                 [](const PvsCell::Ground& ground) { return ground.cell.y; });
        return result;
    }

private:
    /// A grid cell within range.
    struct Tile {
        const PvsTile* own;
        glm::vec2 centre;
        std::uint32_t district;
        float growth;        // of every target on it
        PatchMask seen = 0;  // its ground
        // These are filled in once any of it has shown.
        bool is_known = false;
        PatchMask solid = 0;  // counted as seen, so that nothing looks for it
        std::span<const WallBatch> walls{};
        const TileRelief* relief = nullptr;
        std::uint32_t first_target = 0;  // of those not yet seen
        std::uint32_t end_target = 0;
    };

    /// Tiles or districts that are numbered in a row, laid out for vector registers.
    struct Squares {
        static constexpr int most = 16;
        using Values = std::array<float, most>;

        std::uint32_t first = 0;
        int count = 0;
        Values x{}, y{}, half{};
        Values top = [] {
            Values all{};
            all.fill(nothing);
            return all;
        }();

        void add(glm::vec2 centre, float its_half, float its_top) {
            x[count] = centre.x;
            y[count] = centre.y;
            half[count] = its_half;
            top[count++] = its_top;
        }
    };

    enum class Step : std::uint8_t { open_district, open_tile, test_object, test_ground };

    static constexpr std::uint32_t none = ~0U;

    /// Something to do, if it shows once the horizon holds all nearer walls.
    struct Test {
        Step step{};
        std::uint8_t patch_x = 0;  // a square of ground within a tile
        std::uint8_t patch_y = 0;
        std::uint8_t patches = 0;
        Slope slope = 0;
        std::uint32_t subject = 0;  // a district, a tile or an object
        Bearing bearing{};
        std::uint32_t next = none;  // in the same ring
    };
    struct Raise {
        Rays rays;
        Slope slope;
        std::uint32_t next = none;
    };
    /// The first of each that is due at one distance.
    struct Due {
        std::uint32_t raise = none;
        std::uint32_t test = none;
    };

    /// Finer rings let walls hide what is closer behind them. These are 1 m wide at 64 m.
    static int ring_of(float distance) { return static_cast<int>(16 * std::sqrt(distance)); }

    /// Of a height, at one distance if it is above the highest eye and at another if it is below.
    int slope_to(float top, float if_up, float if_down) const {
        constexpr float shortest = 0.01f;  // metres
        const float height = top - highest_eye_;
        const float distance = height > 0 ? if_up + eye_setback : std::max(if_down, shortest);
        const float slope =
            std::min(std::max(height * 1024 / distance, least_slope_), steepest_slope);
        const int truncated = static_cast<int>(slope);
        return truncated - int{slope < static_cast<float>(truncated)};
    }
    int wall_slope(float top, float nearest, float farthest) const {
        return slope_to(top, farthest, nearest);
    }
    int target_slope(float top, const Bearing& bearing) const {
        return slope_to(top, bearing.distance, bearing.farthest) + 1;
    }
    /// Up to which all that lies at `bearing` is under a horizon of `slope`.
    float height_hidden(Slope slope, const Bearing& bearing) const {
        if (slope < 2 && !is_hilly_) return std::numeric_limits<float>::lowest();
        return highest_eye_ + static_cast<float>(slope - 1) / 1024 *
                                  (slope > 1 ? bearing.distance + eye_setback : bearing.farthest);
    }

    void gather_tiles() {
        const Grid& squares = scene_.district_grid();
        squares.cells_in(eyes_.grown(range_)).for_each([&](Cell square) {
            if (squares.rect_of(square).distance_to(eyes_) > range_) return;
            Squares& district = districts_.emplace_back();
            district.first = static_cast<std::uint32_t>(tiles_.size());
            float top = nothing;
            for (const PvsTile& tile : scene_.tiles_of(square)) {
                const Rect rect = scene_.grid().rect_of(tile.cell);
                const float distance = rect.distance_to(eyes_);
                if (distance > range_) continue;
                const float growth =
                    stray_at(std::min(distance + eye_setback + 3 * half_tile_, range_));
                tiles_.push_back({&tile, rect.centre(),
                                  static_cast<std::uint32_t>(districts_.size() - 1), growth});
                district.add(rect.centre(), half_tile_ + growth, tile.top);
                top = std::max(top, tile.top);
            }
            if (regions_.empty() || regions_.back().count == Squares::most)
                regions_.push_back({.first = static_cast<std::uint32_t>(districts_.size() - 1)});
            regions_.back().add(squares.rect_of(square).centre(),
                                squares.cell_size / 2 + stray_at(range_), top);
        });
    }

    void keep_what_touches_the_cell() {
        for (Tile& tile : tiles_) {
            if (!Rect::around(tile.centre, half_tile_).overlaps(eyes_)) continue;
            const Cell cell = tile.own->cell;
            const PatchRect under = PatchRect::fine(scene_.grid(), eyes_.grown(-tile.growth));
            if (under.cells().first == cell) tile.seen = under.mask_in(cell);
            for (const std::uint32_t index : scene_.targets_in(cell))
                if (const PvsTarget& target = scene_.target(index);
                    bounds_of(target.corners).overlaps(eyes_))
                    keep(target.object);
        }
    }

    bool is_seen(ObjectId object) const { return seen_[static_cast<std::size_t>(object)]; }
    void keep(ObjectId object) {
        if (is_seen(object)) return;
        seen_[static_cast<std::size_t>(object)] = true;
        objects_.push_back(object);
    }

    /// Keeps all that shows from the sample point, in the half plane in front of it.
    void look() {
        const float around = std::max(scene_.blocks().height_at(point_), highest_eye_ - range_);
        horizon_.reset(static_cast<Slope>(wall_slope(around, 0, 0)));
        nearest_walls_.reset(around > level_top_ ? Horizon::highest_level : Horizon::lowest_level);
        tests_.clear();
        raises_.clear();
        level_tiles_.clear();
        ring_ = 0;
        for (const Squares& region : regions_)
            schedule_all(region, Step::open_district, Horizon::lowest_level);

        for (; ring_ < static_cast<int>(rings_.size()); ++ring_) {
            Due& due = rings_[ring_];
            for (; due.raise != none; due.raise = raises_[due.raise].next)
                horizon_.raise(raises_[due.raise].rays, raises_[due.raise].slope);
            while (due.test != none) {
                const Test test = tests_[due.test];
                due.test = test.next;
                perform(test);
            }
        }
        keep_level_ground();
    }

    void perform(const Test& test) {
        const Slope lowest = horizon_.lowest_of(test.bearing.rays);
        if (lowest >= test.slope) return;
        if (test.step == Step::open_district) open_district(test.subject, lowest);
        if (test.step == Step::open_tile) open_tile(test.subject, test.bearing, lowest);
        if (test.step == Step::test_object) keep(ObjectId{test.subject});
        if (test.step == Step::test_ground) refine_ground(test);
    }

    /// `lowest`, here and below, is of the horizon over all of it.
    void open_district(std::uint32_t index, Slope lowest) {
        regions_[index / Squares::most].top[index % Squares::most] =
            std::ranges::max(districts_[index].top);
        schedule_all(districts_[index], Step::open_tile, lowest);
    }

    void schedule_all(const Squares& squares, Step step, Slope lowest) {
        std::array<int, Squares::most> firsts, lasts, slopes, rings, may_show;  // NOLINT
        Squares::Values distances, farthests;                                   // NOLINT
        for (int i = 0; i < Squares::most; ++i) {
            const Bearing bearing =
                bearing_of(local({squares.x[i], squares.y[i]}), squares.half[i]);
            firsts[i] = bearing.rays.first;
            lasts[i] = bearing.rays.last;
            distances[i] = bearing.distance;
            farthests[i] = bearing.farthest;
            slopes[i] = target_slope(squares.top[i], bearing);
            rings[i] = ring_of(bearing.distance);
            may_show[i] = int{squares.top[i] > nothing} & int{firsts[i] <= lasts[i]} &
                          int{bearing.distance <= range_} & int{slopes[i] > lowest};
        }
        for_each_flagged(may_show, [&](int i) {
            enqueue({.step = step,
                     .slope = static_cast<Slope>(slopes[i]),
                     .subject = squares.first + i,
                     .bearing = {{firsts[i], lasts[i]}, distances[i], farthests[i]}},
                    rings[i]);
        });
    }

    void open_tile(std::uint32_t index, const Bearing& bearing, Slope lowest) {
        Tile& tile = tiles_[index];
        if (!tile.is_known) learn(tile);
        const float hidden = height_hidden(lowest, bearing);
        if (is_hilly_ && bearing.farthest < farthest_hill) schedule_hill(tile, bearing.distance);
        if (tile.own->traffic_top > hidden && tile.seen != all_patches) {
            if (is_hilly_ || tile.own->traffic_top > level_top_)
                schedule_ground(index, {0, 0}, patches_per_side);
            else
                level_tiles_.push_back(index);
        }
        for (const WallBatch& walls : tile.walls) {
            if (walls.height.front() <= hidden) break;
            schedule_walls(walls, hidden, !is_hilly_ && tile.own->traffic_top > hidden);
        }
        for (std::uint32_t i = tile.first_target; i < tile.end_target; ++i) {
            const PvsTile::Target& target = *targets_[i];
            if (target.top <= hidden) break;
            if (is_seen(target.object)) {
                std::shift_right(&targets_[tile.first_target++], &targets_[i] + 1, 1);
                continue;
            }
            // Only the part on this tile is in question; other tiles answer for theirs.
            const Bearing whole = bearing_of(local(target.centre), turned(target.axis),
                                             target.half_size + tile.growth);
            schedule(
                {.step = Step::test_object,
                 .subject = static_cast<std::uint32_t>(target.object),
                 .bearing = {whole.rays & bearing.rays, std::max(whole.distance, bearing.distance),
                             std::min(whole.farthest, bearing.farthest)}},
                target.top, lowest);
        }
        Squares& district = districts_[tile.district];
        district.top[index - district.first] = top_of_what_matters(tile);
    }

    /// Of what has yet to be seen, or may hide something.
    float top_of_what_matters(const Tile& tile) const {
        if (is_hilly_) return tile.own->top;
        float top = tile.seen != all_patches ? tile.own->traffic_top : nothing;
        if (!tile.walls.empty()) top = std::max(top, tile.walls.front().height.front());
        return tile.first_target < tile.end_target ? std::max(top, targets_[tile.first_target]->top)
                                                   : top;
    }

    [[gnu::noinline]] void learn(Tile& tile) {
        tile.is_known = true;
        const PvsTile::Cover& cover = scene_.cover_of(*tile.own);
        tile.walls = cover.walls;
        tile.solid = cover.solid;
        tile.seen |= cover.solid;
        if (is_hilly_) tile.relief = &scene_.relief_of(*tile.own);
        tile.first_target = static_cast<std::uint32_t>(targets_.size());
        for (const PvsTile::Target& target : tile.own->targets) targets_.push_back(&target);
        tile.end_target = static_cast<std::uint32_t>(targets_.size());
    }

    void keep_level_ground() {
        if (level_tiles_.empty()) return;
        level_ground_.look_along(nearest_walls_);
        const float patch = 2 * half_tile_ / patches_per_side;
        for (const std::uint32_t index : level_tiles_) {
            Tile& tile = tiles_[index];
            tile.seen |= level_ground_.showing(
                {local(tile.centre - half_tile_ + patch / 2), turned({patch, 0}),
                 turned({0, patch}), patch / 2 + tile.growth},
                ~tile.seen, range_);
        }
    }

    /// A square of ground shows: keep it if it is one patch, else try its quarters.
    void refine_ground(const Test& test) {
        const Cell corner{test.patch_x, test.patch_y};
        if (test.patches == 1) {
            tiles_[test.subject].seen |= mask_of(corner, corner);
            return;
        }
        const int half = test.patches / 2;
        for (int i = 0; i < 4; ++i)
            schedule_ground(test.subject, corner + Cell(i & 1, i >> 1) * half, half);
    }

    void schedule_ground(std::uint32_t index, Cell corner, int patches) {
        const Tile& tile = tiles_[index];
        if ((mask_of(corner, corner + patches - 1) & ~tile.seen) == 0) return;
        schedule({.step = Step::test_ground,
                  .patch_x = static_cast<std::uint8_t>(corner.x),
                  .patch_y = static_cast<std::uint8_t>(corner.y),
                  .patches = static_cast<std::uint8_t>(patches),
                  .subject = index,
                  .bearing = bearing_of_square(tile, corner, patches, tile.growth)},
                 is_hilly_ ? range_of(tile.relief->traffic_tops, corner, patches).high
                           : tile.own->traffic_top);
    }

    Bearing bearing_of_square(const Tile& tile, Cell corner, int patches, float growth) const {
        const float half_patch = half_tile_ / patches_per_side;
        return bearing_of(
            local(tile.centre - half_tile_ + glm::vec2(2 * corner + patches) * half_patch),
            half_patch * static_cast<float>(patches) + growth);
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
            const Bearing bearing = bearing_of_square(tile, at * patches, patches, 0);
            if (bearing.rays.empty() || bearing.distance == 0 || bearing.farthest > range_) return;
            const float floor = range_of(tile.relief->floors, at * patches, patches).low;
            enqueue(Raise{bearing.rays, static_cast<Slope>(
                                            wall_slope(floor, bearing.distance, bearing.farthest))},
                    ring_of(bearing.farthest));
        });
    }

    /// Those above `hidden`.
    void schedule_walls(const WallBatch& walls, float hidden, bool may_hide_ground) {
        std::array<int, WallBatch::size> firsts, lasts, slopes, rings, nearness, counts;  // NOLINT
        const float limit = std::min(farthest_wall, range_);
#pragma GCC unroll 1
        for (int i = 0; i < WallBatch::size; ++i) {
            const glm::vec2 from = local({walls.from_x[i], walls.from_y[i]});
            const glm::vec2 to = local({walls.to_x[i], walls.to_y[i]});
            const Rays rays = rays_meeting(from, to);
            const float far = std::sqrt(std::max(glm::dot(from, from), glm::dot(to, to)));
            firsts[i] = rays.first;
            lasts[i] = rays.last;
            slopes[i] = wall_slope(walls.height[i], distance_to_wall(from, to), far);
            rings[i] = ring_of(far);
            nearness[i] = nearness_of(far, true);
            counts[i] =
                int{rays.first <= rays.last} & int{far <= limit} & int{walls.height[i] > hidden};
        }
        for_each_flagged(counts, [&](int i) {
            enqueue(Raise{{firsts[i], lasts[i]}, static_cast<Slope>(slopes[i])}, rings[i]);
            if (may_hide_ground && walls.height[i] > level_top_)
                nearest_walls_.raise({firsts[i], lasts[i]},
                                     static_cast<Horizon::Level>(nearness[i]));
        });
    }

    static float distance_to_wall(glm::vec2 from, glm::vec2 to) {
        constexpr float tiny = 1e-9f;
        const glm::vec2 along = to - from;
        const float share = std::min(
            std::max(-glm::dot(from, along) / (glm::dot(along, along) + tiny), 0.0f), 1.0f);
        return length_of(from.x + along.x * share, from.y + along.y * share);
    }

    /// Once all that is in `ring` has been tested.
    void enqueue(Raise raise, int ring) {
        raise.next = std::exchange(rings_[std::max(ring, ring_) + 1].raise,
                                   static_cast<std::uint32_t>(raises_.size()));
        raises_.push_back(raise);
    }
    void enqueue(Test test, int ring) {
        test.next = std::exchange(rings_[std::max(ring, ring_)].test,
                                  static_cast<std::uint32_t>(tests_.size()));
        tests_.push_back(test);
    }

    /// Unless it is hidden already, under a horizon of `lowest`.
    void schedule(Test test, float top, Slope lowest = Horizon::lowest_level) {
        if (test.bearing.rays.empty() || test.bearing.distance > range_) return;
        test.slope = static_cast<Slope>(target_slope(top, test.bearing));
        if (lowest < test.slope) enqueue(test, ring_of(test.bearing.distance));
    }

    /// Into the fan's frame.
    glm::vec2 turned(glm::vec2 step) const {
        return {glm::dot(step, outward_), cross(outward_, step)};
    }
    glm::vec2 local(glm::vec2 world) const { return turned(world - point_); }

    const PvsScene& scene_;
    Rect eyes_;
    float highest_eye_;
    float level_top_;  // a wall that is taller hides all traffic on level ground behind it
    float range_;
    bool is_hilly_;
    float least_slope_;  // on flat ground nothing hides what is below the eye
    float half_tile_;
    std::vector<Tile> tiles_;
    std::vector<Squares> districts_;  // most are hidden whole, which spares looking at their tiles
    std::vector<Squares> regions_;    // of districts
    std::vector<const PvsTile::Target*> targets_;
    std::vector<bool> seen_;
    std::vector<ObjectId> objects_;

    glm::vec2 point_{};
    glm::vec2 outward_{};
    Horizon horizon_;
    Horizon nearest_walls_;
    LevelGround level_ground_;
    std::vector<std::uint32_t> level_tiles_;  // whose ground may show
    std::vector<Test> tests_;
    std::vector<Raise> raises_;
    std::vector<Due> rings_;
    int ring_ = 0;
};

}  // namespace

PvsCell bake_fused(const PvsScene& scene, Cell eye_cell, float range) {
    return std::make_unique<CellBaker>(scene, eye_cell, range)->bake();
}

}  // namespace malecon
