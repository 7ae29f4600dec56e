// Each work holds the ground to its own height on a level band, and lets it stray more and more
// beyond that, until at its reach the ground is as it was. Shores come first, then the room under
// bridges and the cover over tunnels, and last the roads on the ground, which have the last word.
#include "earthworks.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>

#include "city/roads/stations.hpp"
#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"
#include "waters.hpp"

namespace malecon {
namespace {

constexpr float bank_slope = 0.7f;
constexpr float shore_reach = 24;        // metres: past the cell that the shore runs through
constexpr float rough_tolerance = 0.7f;  // metres, away from roads and shores

/// Metres by which the ground may stray, `beyond` metres from a level band.
float leeway(float beyond, float reach) {
    constexpr float all_but_one = 0.9999f;
    const float share = std::min(std::max(beyond / reach, 0.0f), all_but_one);
    return bank_slope * share * reach / (1 - share * share);
}

/// A straight piece of a road or of a shore, which has its water to the left.
struct Work {
    enum class Kind : std::uint8_t { shore, road, bridge, tunnel };

    Kind kind;
    glm::vec3 from;
    glm::vec3 to;
    float half_width = 0;  // of the roadway
    float band = 0;        // metres to either side that are level
    float reach = 0;       // beyond that
    float tolerance = 0;

    Rect area() const { return bounds_of(std::array<glm::vec2, 2>{from, to}).grown(band + reach); }
};

Work work_for(const RoadPiece& piece, const Road& road, const Ground& ground) {
    constexpr float longest_reach = 40;  // metres
    constexpr float fast = 65 * kilometres_per_hour;
    Work work{Work::Kind::road, piece.from, piece.to, road.width() / 2};
    work.tolerance = road.speed_limit > fast ? 0.025f : 0.09f;
    if (piece.structure == Structure::none) {
        work.band = work.half_width + pavement_width(road) + Ground::step / 2;
    } else {
        work.kind = piece.structure == Structure::bridge ? Work::Kind::bridge : Work::Kind::tunnel;
        work.band = work.half_width + verge + Ground::step;
    }
    const glm::vec2 aside = left_of(glm::normalize(glm::vec2(piece.to - piece.from))) * work.band;
    HeightRange land;
    for (const glm::vec2 shift : {aside, -aside}) land.add(ground.at(glm::vec2(piece.to) + shift));
    float depth = std::max(land.high - piece.to.z, piece.to.z - land.low);
    if (work.kind == Work::Kind::bridge) depth = land.high - piece.to.z + deck_thickness;
    if (work.kind == Work::Kind::tunnel) depth = piece.to.z + parting - land.low;
    work.reach = std::clamp(5 + 2 * depth, 5.0f, longest_reach);
    return work;
}

std::vector<Work> works_of(const Ground& ground, const RoadPlan& plan,
                           std::span<const RoadPiece> pieces, std::span<const Water> waters,
                           const Rect& area) {
    std::vector<Work> works;
    for (const Water& water : waters)
        for_each_edge(water.shape, [&](glm::vec2 from, glm::vec2 to) {
            const int count = 1 + static_cast<int>(glm::distance(from, to) / Ground::cell_size);
            const auto at = [&](int i) {
                return glm::vec3(
                    glm::mix(from, to, static_cast<float>(i) / static_cast<float>(count)),
                    water.level);
            };
            for (int i = 0; i < count; ++i) {
                // Where the map's part of the sea ends, the sea goes on.
                const glm::vec2 beyond = glm::vec2(at(i) + at(i + 1)) / 2.0f -
                                         left_of(glm::normalize(to - from)) * shore_reach;
                const bool is_open = (from.x == to.x || from.y == to.y) &&
                                     ground.at(beyond) < water.level && water.level == 0;
                if (!is_open && area.contains(at(i)))
                    works.push_back({Work::Kind::shore, at(i), at(i + 1), 0, 0, shore_reach});
            }
        });
    for (RoadPiece piece : pieces) {
        constexpr float shallow = 2;  // metres, to which a tunnel's mouth is a plain cutting
        const bool is_mouth = piece.structure == Structure::tunnel && !piece.needs_roof;
        if (glm::vec2(piece.from) == glm::vec2(piece.to) ||
            (is_mouth && ground.rise_of(piece.to) < -shallow))
            continue;
        if (is_mouth) piece.structure = Structure::none;
        works.push_back(work_for(piece, plan.roads[index_of(piece.road)], ground));
    }
    return works;
}

/// Sums up what the works ask of one cell's points.
class Site {
public:
    explicit Site(Cell cell) {
        for (std::size_t i = 0; i < Ground::points_in_cell; ++i) {
            xs_[i] = Ground::place_of(cell, i).x;
            ys_[i] = Ground::place_of(cell, i).y;
        }
        leeways_.fill(unbounded);
        tolerances_.fill(rough_tolerance);
        ceilings_.fill(unbounded);
        floors_.fill(-unbounded);
    }

    void add(Work work) {
        constexpr float overrun = 6;  // metres past its ends, over which its slope goes on
        const glm::vec2 span = work.to - work.from;
        const float length = glm::length(span);
        const glm::vec2 way = span / length;
        const float slope = (work.to.z - work.from.z) / length;
        for (std::size_t i = 0; i < padded; ++i) {
            const float x = xs_[i] - work.from.x;
            const float y = ys_[i] - work.from.y;
            const float along = x * way.x + y * way.y;
            const float past = std::max(std::max(-along, along - length), 0.0f);
            pasts_[i] = past;
            lefts_[i] = y * way.x - x * way.y;
            distances_[i] = std::sqrt(past * past + lefts_[i] * lefts_[i]);
            levels_[i] =
                work.from.z + slope * std::min(std::max(along, -overrun), length + overrun);
        }
        if (work.kind == Work::Kind::road) return add_road(work, length);
        for (std::size_t i = 0; i < Ground::points_in_cell; ++i) {
            const float beyond = distances_[i] - work.band;
            if (beyond >= work.reach) continue;
            if (work.kind == Work::Kind::shore)
                shores_[i].meet(distances_[i], lefts_[i], levels_[i]);
            if (work.kind == Work::Kind::bridge)
                ceilings_[i] = std::min(ceilings_[i],
                                        levels_[i] - deck_thickness + leeway(beyond, work.reach));
            if (work.kind == Work::Kind::tunnel)
                floors_[i] = std::max(floors_[i], levels_[i] + parting + rough_tolerance -
                                                      leeway(beyond, work.reach));
        }
    }

    /// `wish` has the heights of the ground as it is.
    void apply_to(Ground::Wish& wish) const {
        for (std::size_t i = 0; i < Ground::points_in_cell; ++i) {
            float& height = wish.heights[i];
            wish.tolerances[i] = std::min(tolerances_[i], shores_[i].shape(height));
            height = std::min(std::max(height, floors_[i]), ceilings_[i]);
            if (weights_[i] == 0) continue;
            const float level = moments_[i] / weights_[i];
            height = std::clamp(height, level - leeways_[i], level + leeways_[i]);
        }
    }

private:
    static constexpr std::size_t padded = 84;  // points, so that loops go by fours
    static constexpr float unbounded = 1e6f;
    using Values = std::array<float, padded>;

    /// The nearest.
    struct Shore {
        float distance = unbounded;
        float left = 0;
        float level = 0;

        /// Of two pieces that meet at the nearest point, the one seen more squarely tells the side.
        void meet(float its_distance, float its_left, float its_level) {
            constexpr float same = 0.01f;  // metres
            if (its_distance < distance - same ||
                (its_distance < distance + same && std::abs(its_left) > std::abs(left)))
                *this = {its_distance, its_left, its_level};
        }
        /// Returns the tolerance.
        float shape(float& height) const {
            constexpr float bank_height = 1.2f;  // metres
            if (distance == unbounded) return unbounded;
            const float bank = bank_slope * distance;
            if (left > 0)
                height = level - std::min(bank, water_depth);
            else
                height = std::clamp(height,
                                    level + std::min(bank, bank_height) -
                                        leeway(distance - shore_reach / 2, shore_reach / 2),
                                    level + leeway(distance, shore_reach));
            return std::max(std::abs(height - level) / 2, 0.25f);
        }
    };

    /// Where bands overlap, the nearer roadway counts for far more.
    void add_road(const Work& work, float length) {
        const float half_width = work.half_width;
        const float band = work.band;
        const float reach = work.reach;
        const float tolerance = work.tolerance;
        for (std::size_t i = 0; i < padded; ++i) {
            const float beyond = distances_[i] - band;
            const float off =
                std::max(std::abs(lefts_[i]) - half_width, 0.0f) + std::max(pasts_[i] - 1, 0.0f);
            const float closeness =
                std::max(1 - std::max(beyond, 0.0f) / reach, 0.0f) / ((0.6f + off) * (0.6f + off));
            const float weight = length * closeness * closeness;
            weights_[i] += weight;
            moments_[i] += weight * levels_[i];
            leeways_[i] = std::min(
                leeways_[i], leeway(beyond, reach) + std::max(beyond - reach, 0.0f) * unbounded);
            tolerances_[i] =
                std::min(tolerances_[i], tolerance + 0.08f * off + 0.2f * std::max(beyond, 0.0f));
        }
    }

    Values xs_{};
    Values ys_{};
    // Of the work in hand.
    Values distances_{};
    Values lefts_{};
    Values pasts_{};
    Values levels_{};
    // Of all so far.
    Values weights_{};
    Values moments_{};
    Values leeways_{};
    Values tolerances_{};
    Values ceilings_{};
    Values floors_{};
    std::array<Shore, Ground::points_in_cell> shores_{};
};

}  // namespace

std::vector<Ground::Wish> earthworks_for(const Ground& ground, const RoadPlan& plan,
                                         std::span<const RoadPiece> pieces,
                                         std::span<const Water> waters) {
    constexpr float rim = 8 * Ground::cell_size;
    const Grid cells = Grid::covering(ground.area(), Ground::cell_size);
    const std::vector<Work> works =
        works_of(ground, plan, pieces, waters, ground.area().grown(-rim));
    std::vector<Rect> areas(works.size());
    std::ranges::transform(works, areas.begin(), &Work::area);
    const RectIndex index(cells, std::move(areas));

    const Cell first = Ground::cells_in(cells.bounds()).first;
    std::vector<Ground::Wish> wishes;
    cells.cells_in(cells.bounds()).for_each([&](Cell cell) {
        if (!index.in_cell(cell).empty()) wishes.push_back({first + cell});
    });
    tbb::parallel_for_each(wishes, [&](Ground::Wish& wish) {
        Site site(wish.cell);
        for (const std::uint32_t work : index.in_cell(wish.cell - first)) site.add(works[work]);
        wish.heights = ground.heights_of(wish.cell);
        site.apply_to(wish);
    });
    return wishes;
}

}  // namespace malecon
