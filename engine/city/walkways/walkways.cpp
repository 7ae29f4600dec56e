#include "walkways.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "city/objects/extents.hpp"
#include "city/roads/streets.hpp"
#include "clearance.hpp"
#include "pavements.hpp"

namespace malecon {
namespace {

/// Where a run of pavement stops.
struct RunEnd {
    glm::vec2 place;
    glm::vec2 outward;
    std::uint32_t run;
    RoadId road;
};

/// From one end to another, round a corner or over a side street.
struct WalkLink {
    std::uint32_t to;
    Line line;
    PathKind kind;
};

class WalkwayLayer {
public:
    explicit WalkwayLayer(const City& city) : city_(city) {}

    Walkways lay() {
        std::vector<Pavements> by_road(city_.network.plan().roads.size());
        tbb::parallel_for(std::size_t{0}, by_road.size(), [&](std::size_t i) {
            by_road[i] = pavements_of(city_, static_cast<RoadId>(i));
        });
        for (std::uint32_t i = 0; i < by_road.size(); ++i)
            add_pavements(RoadId{i}, std::exchange(by_road[i], {}));
        link_ends();

        Walkways walkways{{city_.land,
                           RoadNetwork::of_paths(std::move(plan_), appeal_, crowds_),
                           city_.grid,
                           {},
                           {}},
                          std::move(kinds_)};
        std::vector<Rect> lanes(2 * walkways.kinds.size());
        for (std::uint32_t i = 0; i < lanes.size(); ++i)
            for (const LanePoint& point : walkways.network.points(LaneId{i}))
                lanes[i].add(point.pose.position);
        walkways.lane_index = {city_.grid, std::move(lanes)};
        return walkways;
    }

private:
    void add_path(std::size_t from, std::size_t to, const Line& line, PathKind kind, float crowd) {
        constexpr std::array appeal{1.0f, 0.8f, 0.25f};
        constexpr float kerb = 1.3f;  // metres in from a crossing's ends
        Road& path = plan_.roads.emplace_back(
            Road{static_cast<JunctionId>(from), static_cast<JunctionId>(to)});
        for (const glm::vec2 point : line) path.centre.emplace_back(point, pavement_level);
        if (kind != PathKind::pavement && glm::distance(line.front(), line.back()) > 3 * kerb) {
            const glm::vec2 step = glm::normalize(line.back() - line.front()) * kerb;
            path.centre.insert(path.centre.begin() + 1, {glm::vec3(line.front() + step, 0),
                                                         glm::vec3(line.back() - step, 0)});
        }
        kinds_.push_back(kind);
        appeal_.push_back(appeal[index_of(kind)]);
        crowds_.push_back(kind == PathKind::pavement ? crowd : 0);
    }

    /// Main streets are busier than side streets, and both than roads with no house on them.
    float crowd_on(RoadId road, const Line& run) const {
        constexpr float beside = 25;  // metres
        bool is_built_up = false;
        city_.building_index.for_each_in(Rect::around(run[run.size() / 2], beside),
                                         [&](std::uint32_t) { is_built_up = true; });
        return (city_.network.road(road).road_class <= RoadClass::tertiary ? 2.0f : 1.0f) *
               (is_built_up ? 1 : 0.15f);
    }

    void add_pavements(RoadId road, const Pavements& pavements) {
        const std::size_t first = ends_.size();
        for (const Line& run : pavements.runs) {
            const auto number = static_cast<std::uint32_t>(ends_.size() / 2);
            ends_.push_back({run.front(), glm::normalize(run[0] - run[1]), number, road});
            ends_.push_back(
                {run.back(), glm::normalize(run.back() - run[run.size() - 2]), number, road});
            for (const glm::vec2 end : {run.front(), run.back()})
                plan_.junctions.push_back({{end, pavement_level}});
            add_path(ends_.size() - 2, ends_.size() - 1, run, PathKind::pavement,
                     crowd_on(road, run));
        }
        const auto end_at = [&](glm::vec2 place) {
            return static_cast<std::size_t>(
                std::ranges::find(std::span(ends_).subspan(first), place, &RunEnd::place) -
                std::span(ends_).begin());
        };
        for (const auto& [right, left, is_marked] : pavements.crossings)
            add_path(end_at(right), end_at(left), {right, left},
                     is_marked ? PathKind::marked_crossing : PathKind::unmarked_crossing, 0);
    }

    /// Straight there, or else by way of the place where the two pavements would meet.
    std::optional<Line> way_between(const RunEnd& a, const RunEnd& b) const {
        constexpr float shortest = 0.05f;  // metres
        if (glm::distance(a.place, b.place) < shortest) return std::nullopt;
        if (is_walkable(city_, a.place, b.place)) return Line{a.place, b.place};
        const glm::vec2 reaches =
            glm::vec2(cross(b.place - a.place, b.outward), cross(b.place - a.place, a.outward)) /
            cross(a.outward, b.outward);
        if (!(std::min(reaches.x, reaches.y) > shortest &&
              std::max(reaches.x, reaches.y) < farthest_link))
            return std::nullopt;
        const glm::vec2 corner = a.place + a.outward * reaches.x;
        if (is_walkable(city_, a.place, corner) && is_walkable(city_, corner, b.place))
            return Line{a.place, corner, b.place};
        return std::nullopt;
    }

    /// To the nearest end that can be reached. With none, it goes straight on over a driveway.
    std::optional<WalkLink> link_from(const RunEnd& own, const RectIndex& index) const {
        constexpr float in_line = 0.9f;  // a cosine
        std::vector<std::pair<float, std::uint32_t>> near;
        index.for_each_in(Rect::around(own.place, farthest_link), [&](std::uint32_t other) {
            if (ends_[other].run != own.run)
                near.emplace_back(glm::distance(ends_[other].place, own.place), other);
        });
        std::ranges::sort(near);
        for (const auto& [gap, other] : near)
            if (std::optional<Line> line = way_between(own, ends_[other]))
                return WalkLink{other, std::move(*line), PathKind::pavement};
        for (const auto& [gap, other] : near) {
            const RunEnd& far = ends_[other];
            if (glm::dot(far.place - own.place, own.outward) > in_line * gap &&
                glm::dot(own.outward, far.outward) < -in_line &&
                is_clear_of_walls(city_, own.place, far.place))
                return WalkLink{other, {own.place, far.place}, PathKind::unmarked_crossing};
        }
        return std::nullopt;
    }

    void link_ends() {
        std::vector<Rect> places;
        for (const RunEnd& end : ends_) places.push_back({end.place, end.place});
        const RectIndex index(city_.grid, std::move(places));
        std::vector<std::optional<WalkLink>> links(ends_.size());
        tbb::parallel_for(std::size_t{0}, ends_.size(),
                          [&](std::size_t i) { links[i] = link_from(ends_[i], index); });
        for (std::uint32_t i = 0; i < links.size(); ++i) {
            if (!links[i]) continue;
            const auto& [to, line, kind] = *links[i];
            const bool is_known = to < i && links[to] && links[to]->to == i;
            if (!is_known) add_path(i, to, line, kind, crowd_on(ends_[i].road, line));
        }
    }

    static constexpr float farthest_link = 20;  // metres

    const City& city_;
    RoadPlan plan_;
    std::vector<RunEnd> ends_;  // by junction of that plan
    std::vector<PathKind> kinds_;
    std::vector<float> appeal_;
    std::vector<float> crowds_;
};

}  // namespace

Walkways walkways_of(const City& city) { return WalkwayLayer(city).lay(); }

}  // namespace malecon
