// Chooses the points that the ground needs to come near what is wished.
//
// Every point but a cell's corners is the middle of the long side of two triangles. It can be used
// only if their apexes are, which may lie in the next cell. One that is not used lies half way
// between the ends of that side.
#include <malecon/culling/ground.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace malecon {
namespace {

constexpr int points_to_a_row = Ground::steps + 1;

struct Halving {
    std::size_t point;
    std::array<std::size_t, 2> ends;
    std::array<std::size_t, 2> apexes;  // on a cell's edge, the one inside it twice
};

/// From coarse to fine, for a cell that is cut from the south-west if `parity` is 0.
std::vector<Halving> halvings_of(int parity) {
    const auto index = [](Cell point) {
        return static_cast<std::size_t>(point.y) * points_to_a_row + point.x;
    };
    std::vector<Halving> halvings;
    for (int reach = Ground::steps / 2; reach > 0; reach /= 2)
        for (const bool is_in_a_square : {true, false})
            CellRange{{0, 0}, Cell(Ground::steps / reach)}.for_each([&](Cell at) {
                if ((at.x & 1) + (at.y & 1) != (is_in_a_square ? 2 : 1)) return;
                const int turn = reach == Ground::steps / 2 ? parity : (at.x / 2 + at.y / 2) & 1;
                const Cell along = (is_in_a_square ? Cell(1, turn == 0 ? 1 : -1) : at & 1) * reach;
                const Cell point = at * reach;
                const auto apex = [&](Cell across) {
                    const Cell one = point + across;
                    return index(glm::clamp(one, 0, Ground::steps) == one ? one : point - across);
                };
                halvings.push_back({index(point),
                                    {index(point - along), index(point + along)},
                                    {apex({-along.y, along.x}), apex({along.y, -along.x})}});
            });
    return halvings;
}

/// Uses more points until the cell is as wished, and gives its heights.
Ground::Heights settle(const Ground::Wish& wish, std::bitset<Ground::points_in_cell>& is_used) {
    static const std::array all{halvings_of(0), halvings_of(1)};
    const std::vector<Halving>& halvings = all[(wish.cell.x + wish.cell.y) & 1];
    Ground::Heights heights = wish.heights;
    for (bool is_settled = false; !is_settled;) {
        for (auto halving = halvings.rbegin(); halving != halvings.rend(); ++halving)
            if (is_used[halving->point])
                for (const std::size_t apex : halving->apexes) is_used[apex] = true;
        is_settled = true;
        for (const auto& [point, ends, apexes] : halvings) {
            const float between = (heights[ends[0]] + heights[ends[1]]) / 2;
            if (!is_used[point] &&
                std::abs(between - wish.heights[point]) > wish.tolerances[point]) {
                is_used[point] = true;
                is_settled = false;
            }
            heights[point] = is_used[point] ? wish.heights[point] : between;
        }
    }
    return heights;
}

}  // namespace

void Ground::work(std::vector<Wish> wishes) {
    const auto index = [](Cell point) {
        return static_cast<std::size_t>(point.y) * points_to_a_row + point.x;
    };
    const CellRange square{{0, 0}, {1, 1}};
    for (const Wish& wish : wishes)
        square.for_each([&](Cell at) {
            corners_[wish.cell + at - first_cell_] = wish.heights[index(at * steps)];
        });
    std::vector<std::uint32_t> open;
    for (Wish& wish : wishes) {
        square.for_each([&](Cell at) { wish.heights[index(at * steps)] = corner(wish.cell + at); });
        detail_at_[*slot_of(wish.cell)] = open.emplace_back(open.size());
    }
    details_.resize(wishes.size());
    tbb::parallel_for(std::size_t{0}, wishes.size(), [&](std::size_t i) {
        details_[i].heights = settle(wishes[i], details_[i].is_used);
    });

    // A point that is used on a cell's edge must be used by the next cell too.
    const auto detail_for = [&](Cell cell) {
        std::uint32_t& slot = detail_at_[slot_of(cell).value()];
        if (slot != no_detail) return slot;
        wishes.push_back({cell, heights_of(cell), {}});
        wishes.back().tolerances.fill(std::numeric_limits<float>::max());
        details_.push_back({wishes.back().heights, {}, {}});
        return slot = static_cast<std::uint32_t>(wishes.size() - 1);
    };
    while (!open.empty()) {
        const std::uint32_t own = open.back();
        open.pop_back();
        for (const Cell way : {Cell(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
            std::optional<std::uint32_t> changed;
            for (int i = 1; i < steps; ++i) {
                const Cell point = glm::max(way, 0) * steps + glm::abs(Cell(way.y, way.x)) * i;
                if (!details_[own].is_used[index(point)]) continue;
                const std::uint32_t next = detail_for(wishes[own].cell + way);
                const std::size_t theirs = index(point - way * steps);
                const float height = details_[own].heights[index(point)];
                if (details_[next].is_used[theirs] && details_[next].heights[theirs] == height)
                    continue;
                details_[next].is_used[theirs] = true;
                wishes[next].heights[theirs] = height;
                changed = next;
            }
            if (!changed) continue;
            details_[*changed].heights = settle(wishes[*changed], details_[*changed].is_used);
            open.push_back(*changed);
        }
    }

    for (std::size_t i = 0; i < details_.size(); ++i) {
        for (const float height : details_[i].heights) details_[i].range.add(height);
        if (!details_[i].is_used[index(Cell(steps / 2))])
            detail_at_[*slot_of(wishes[i].cell)] = no_detail;
    }
}

}  // namespace malecon
