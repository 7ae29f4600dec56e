#include "walkways.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "branches.hpp"
#include "open_ground.hpp"
#include "pavements.hpp"

namespace malecon {
namespace {

/// Numbers the points at which ways end.
class WayEnds {
public:
    explicit WayEnds(std::span<const SketchedWay> ways) : numbers_(2 * ways.size()) {
        const auto point_of = [&](std::size_t end) {
            return end % 2 == 0 ? ways[end / 2].line.front() : ways[end / 2].line.back();
        };
        std::vector<std::pair<std::uint64_t, std::size_t>> keyed(numbers_.size());
        for (std::size_t end = 0; end < keyed.size(); ++end)
            keyed[end] = {
                std::bit_cast<std::uint64_t>(std::array{point_of(end).x, point_of(end).y}), end};
        tbb::parallel_sort(keyed);
        for (std::size_t i = 0; i < keyed.size(); ++i) {
            if (i == 0 || keyed[i].first != keyed[i - 1].first)
                junctions.push_back({point_of(keyed[i].second), 0});
            numbers_[keyed[i].second] = static_cast<JunctionId>(junctions.size() - 1);
        }
    }

    JunctionId start_of(std::size_t way) const { return numbers_[2 * way]; }
    JunctionId end_of(std::size_t way) const { return numbers_[2 * way + 1]; }

    std::vector<Junction> junctions;

private:
    std::vector<JunctionId> numbers_;
};

/// Calls `find(i, branches)` for each number below `count`, on all cores, and keeps their order.
template <class Find>
void find_branches(std::size_t count, std::vector<Branch>& all, Find find) {
    constexpr std::size_t batch = 256;
    std::vector<std::vector<Branch>> parts(count / batch + 1);
    tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t part) {
        for (std::size_t i = part * batch; i < std::min((part + 1) * batch, count); ++i)
            find(i, parts[part]);
    });
    for (std::vector<Branch>& part : parts) std::ranges::move(part, std::back_inserter(all));
}

std::vector<SketchedWay> sketch_ways(const City& city) {
    const Clearance clearance(city);
    std::vector<SketchedWay> trunks = pavements_of(clearance);
    const std::size_t pavements = trunks.size();
    const std::vector<SketchedWay> open = ways_over_open_ground(clearance);
    trunks.insert(trunks.end(), open.begin(), open.end());
    WalkwaySketch sketch(city.grid, std::move(trunks));

    // A footway joins a pavement where it stops, and a square wherever its lattice meets its edge.
    const WayEnds ends(open);
    std::vector<int> arms(ends.junctions.size());
    for (std::size_t i = 0; i < open.size(); ++i)
        for (const JunctionId end : {ends.start_of(i), ends.end_of(i)}) ++arms[index_of(end)];

    const BranchFinder finder(clearance, sketch, pavements);
    std::vector<Branch> branches;
    find_branches(city.network.plan().roads.size(), branches, [&](std::size_t i, auto& found) {
        finder.add_crossings(static_cast<RoadId>(i), found);
        finder.add_bus_stops(static_cast<RoadId>(i), found);
    });
    find_branches(city.buildings.size(), branches, [&](std::size_t i, auto& found) {
        finder.add_doorways(city.buildings[i], found);
    });
    find_branches(arms.size(), branches, [&](std::size_t i, auto& found) {
        if (arms[i] != 2) finder.add_way_to_pavement(ends.junctions[i].position, found);
    });
    for (Branch& branch : branches) sketch.add(std::move(branch));
    return sketch.take_ways();
}

/// How much more crowded a place is for what stands round it.
class Bustle {
public:
    explicit Bustle(const City& city) : city_(city) {
        std::vector<Rect> places;
        for (const Attraction& attraction : city.attractions)
            places.push_back(Rect::around(attraction.position, draw_of(attraction).reach));
        index_ = {Grid::covering(city.grid.bounds(), 4 * grid_cell_size), std::move(places)};
    }

    float at(glm::vec2 place) const {
        constexpr float beside = 25;  // metres
        constexpr float most = 4;
        bool is_built_up = false;
        city_.building_index.for_each_in(Rect::around(place, beside),
                                         [&](std::uint32_t) { is_built_up = true; });
        float bustle = is_built_up ? 1 : 0.3f;
        index_.for_each_in({place, place}, [&](std::uint32_t index) {
            const Attraction& attraction = city_.attractions[index];
            const auto [weight, reach] = draw_of(attraction);
            bustle +=
                weight * std::max(1 - glm::distance(attraction.position, place) / reach, 0.0f);
        });
        return std::min(bustle, most);
    }

private:
    struct Draw {
        float weight;
        float reach;  // metres
    };
    static Draw draw_of(const Attraction& attraction) {
        return attraction.kind == Attraction::Kind::station ? Draw{3, 150} : Draw{0.5f, 50};
    }

    const City& city_;
    RectIndex index_;
};

/// For each junction, the metres of way that can be reached from it.
std::vector<float> reach_of(std::span<const SketchedWay> ways, const WayEnds& ends) {
    std::vector<std::uint32_t> parents(ends.junctions.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](JunctionId junction) {
        auto at = static_cast<std::uint32_t>(junction);
        while (parents[at] != at) at = parents[at] = parents[parents[at]];
        return at;
    };
    for (std::size_t i = 0; i < ways.size(); ++i)
        parents[root_of(ends.start_of(i))] = root_of(ends.end_of(i));
    std::vector<float> metres(parents.size());
    for (std::size_t i = 0; i < ways.size(); ++i)
        metres[root_of(ends.start_of(i))] += length_of(ways[i].line);
    for (std::uint32_t i = 0; i < metres.size(); ++i) metres[i] = metres[root_of(JunctionId{i})];
    return metres;
}

Path path_of(Polyline line, PathKind kind, float crowd) {
    struct Habit {
        float appeal;
        float crowd;
        float stay;  // metres, each way
    };
    constexpr std::array<Habit, 6> by_kind{{{1, 1, 0},
                                            {0.3f, 0.25f, 15},
                                            {0.5f, 0.5f, 30},
                                            {0.4f, 0, 0},
                                            {0.2f, 0, 0},
                                            {0.05f, 0, 0}}};
    const Habit& habit = by_kind[index_of(kind)];
    // In a walk by chance, the crowd on a path settles in step with the square of its appeal.
    return {.line = std::move(line),
            .appeal = habit.appeal * std::sqrt(crowd),
            .crowd = habit.crowd * crowd,
            .stay = habit.stay,
            .is_doorway = kind == PathKind::doorway};
}

}  // namespace

Walkways walkways_of(const City& city) {
    constexpr float smallest_network = 50;  // metres; on less, people would pace to and fro
    std::vector<SketchedWay> ways = sketch_ways(city);
    const Bustle bustle(city);
    tbb::parallel_for(std::size_t{0}, ways.size(), [&](std::size_t i) {
        ways[i].crowd *= bustle.at((ways[i].line.front() + ways[i].line.back()) / 2.0f);
    });

    WayEnds ends(ways);
    const std::vector<float> reach = reach_of(ways, ends);
    std::vector<Path> paths;
    std::vector<PathKind> kinds;
    std::vector<Rect> lanes;
    paths.reserve(ways.size());
    for (std::size_t i = 0; i < ways.size(); ++i) {
        if (reach[index_of(ends.start_of(i))] < smallest_network) continue;
        auto& [line, kind, crowd] = ways[i];
        Rect bounds;
        for (const glm::vec2 point : line) bounds.add(point);
        lanes.insert(lanes.end(), 2, bounds);
        kinds.push_back(kind);
        Path& path = paths.emplace_back(path_of(std::move(line), kind, crowd));
        path.from = ends.start_of(i);
        path.to = ends.end_of(i);
        for (const JunctionId end : {path.from, path.to}) {
            float& activity = ends.junctions[index_of(end)].activity;
            activity = std::max(activity, std::sqrt(crowd) / 2);
        }
    }
    ways = std::vector<SketchedWay>();
    RoadNetwork network =
        RoadNetwork::of_paths(std::move(ends.junctions), std::exchange(paths, {}));
    return {{city.land, std::move(network), city.grid, {}, {city.grid, std::move(lanes)}},
            std::move(kinds)};
}

}  // namespace malecon
