#include "pavements.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "city/objects/extents.hpp"
#include "city/roads/kerbsides.hpp"
#include "city/roads/streets.hpp"

namespace malecon {
namespace {

/// Follows one side of a road, in as few straight pieces as keep to the pavement and have room.
class SideFinder {
public:
    SideFinder(const Clearance& clearance, RoadId road, std::size_t side, std::vector<Line>& runs)
        : clearance_(clearance),
          kerb_(clearance.city(), road, side),
          is_narrowed_(clearance.has_bays(road, side) ||
                       has_cycle_lane(clearance.city(), road, side)),
          runs_(runs) {}

    void follow(float start, float end) { join(station_at(start), station_at(end)); }

private:
    struct Station {
        float metres;                    // along the road
        std::optional<glm::vec2> place;  // nothing where there is no room
        float inset;                     // from the edge of the lanes
    };

    Station station_at(float metres) const {
        for (const float inset :
             {is_narrowed_ ? behind_a_bay : usual_inset, 1.5f, 2.7f, 0.95f, 3.4f}) {
            if (inset > pavement_width(kerb_.road) - 0.4f) continue;
            const std::optional<glm::vec2> place = beside(metres, inset);
            if (place && clearance_.is_walkable(*place, *place)) return {metres, place, inset};
        }
        return {metres, std::nullopt, 0};
    }

    void join(const Station& from, const Station& to) {
        constexpr float finest = 3;        // metres
        constexpr float straight = 0.35f;  // metres by which a piece may cut a bend
        const float length = to.metres - from.metres;
        if (from.place && to.place && glm::distance(*from.place, *to.place) > straight) {
            bool keeps_to_it = true;
            for (const float share : {0.25f, 0.5f, 0.75f}) {
                const auto on =
                    beside(from.metres + share * length, glm::mix(from.inset, to.inset, share));
                keeps_to_it =
                    keeps_to_it && on &&
                    glm::distance(nearest_on_segment(*from.place, *to.place, *on), *on) < straight;
            }
            if (keeps_to_it && clearance_.is_walkable(*from.place, *to.place)) {
                if (runs_.empty() || runs_.back().back() != from.place)
                    runs_.push_back({*from.place});
                return runs_.back().push_back(*to.place);
            }
        }
        if (length < finest) return;
        const Station middle = station_at(from.metres + length / 2);
        join(from, middle);
        join(middle, to);
    }

    /// Nothing where the road is off the ground, and so has no pavement.
    std::optional<glm::vec2> beside(float metres, float inset) const {
        const Ground& ground = clearance_.city().ground();
        const glm::vec3 place = kerb_.at(metres, inset).position;
        const bool is_on_it = ground.holds(
            ground.is_flat() ? place : kerb_.at(metres, -kerb_.road.width() / 2).position);
        return is_on_it ? std::optional(glm::vec2(place)) : std::nullopt;
    }

    const Clearance& clearance_;
    Kerb kerb_;
    bool is_narrowed_;
    std::vector<Line>& runs_;
};

std::vector<Line> runs_along(const Clearance& clearance, RoadId id) {
    const RoadNetwork& network = clearance.city().network;
    const float start = network.span(id).start + crossing_depth / 2;
    const float end = network.span(id).end - crossing_depth / 2;
    std::vector<Line> runs;
    for (const std::size_t side : {0, 1})
        if (has_pavement(network.road(id)) && network.road(id).kerbsides[side].is_walked &&
            end - start >= 1)
            SideFinder(clearance, id, side, runs).follow(start, end);
    return runs;
}

Polyline on_the_pavement(const Line& line) {
    Polyline raised;
    raised.reserve(line.size());
    for (const glm::vec2 point : line) raised.emplace_back(point, pavement_level);
    return raised;
}

/// Leads from the end of each run to the end of another.
class RunLinker {
public:
    RunLinker(const Clearance& clearance, std::vector<SketchedWay>& runs)
        : clearance_(clearance), ways_(runs) {
        std::vector<Rect> places;
        for (const SketchedWay& run : runs) {
            const Polyline& line = run.line;
            ends_.push_back({line.front(), glm::normalize(line[0] - line[1])});
            ends_.push_back({line.back(), glm::normalize(line.back() - line[line.size() - 2])});
        }
        places.reserve(ends_.size());
        for (const End& end : ends_) places.push_back({end.place, end.place});
        index_ = {clearance.city().grid, std::move(places)};
    }

    void add_links() {
        std::vector<std::optional<Link>> links(ends_.size());
        tbb::parallel_for(std::size_t{0}, ends_.size(),
                          [&](std::size_t i) { links[i] = link_from(i); });
        for (std::size_t i = 0; i < links.size(); ++i) {
            if (!links[i]) continue;
            const auto& [to, line, kind] = *links[i];
            const bool is_known = to < i && links[to] && links[to]->to == i;
            if (!is_known) ways_.push_back({on_the_pavement(line), kind, ways_[i / 2].crowd});
        }
    }

private:
    static constexpr float farthest = 20;  // metres

    struct End {
        glm::vec2 place;
        glm::vec2 outward;
    };
    struct Link {
        std::size_t to;
        Line line;
        PathKind kind;
    };

    /// Straight there, or else by way of the place where the two pavements would meet.
    std::optional<Line> way_between(const End& a, const End& b) const {
        constexpr float shortest = 0.05f;  // metres
        if (glm::distance(a.place, b.place) < shortest) return std::nullopt;
        if (clearance_.is_walkable(a.place, b.place)) return Line{a.place, b.place};
        const glm::vec2 reaches =
            glm::vec2(cross(b.place - a.place, b.outward), cross(b.place - a.place, a.outward)) /
            cross(a.outward, b.outward);
        if (!(std::min(reaches.x, reaches.y) > shortest &&
              std::max(reaches.x, reaches.y) < farthest))
            return std::nullopt;
        const glm::vec2 corner = a.place + a.outward * reaches.x;
        if (clearance_.is_walkable(a.place, corner) && clearance_.is_walkable(corner, b.place))
            return Line{a.place, corner, b.place};
        return std::nullopt;
    }

    /// To the nearest end that can be reached.
    std::optional<Link> link_from(std::size_t end) const {
        constexpr float in_line = 0.9f;  // a cosine
        const End& own = ends_[end];
        std::vector<std::pair<float, std::uint32_t>> near;
        index_.for_each_in(Rect::around(own.place, farthest), [&](std::uint32_t other) {
            if (other / 2 != end / 2)
                near.emplace_back(glm::distance(ends_[other].place, own.place), other);
        });
        std::ranges::sort(near);
        for (const auto& [gap, other] : near)
            if (std::optional<Line> line = way_between(own, ends_[other]))
                return Link{other, std::move(*line), PathKind::pavement};
        for (const auto& [gap, other] : near) {
            const End& far = ends_[other];
            if (glm::dot(far.place - own.place, own.outward) > in_line * gap &&
                glm::dot(own.outward, far.outward) < -in_line &&
                clearance_.is_open(own.place, far.place))
                return Link{other, {own.place, far.place}, PathKind::unmarked_crossing};
        }
        return std::nullopt;
    }

    const Clearance& clearance_;
    std::vector<SketchedWay>& ways_;
    std::vector<End> ends_;  // two to a run
    RectIndex index_;
};

}  // namespace

std::vector<SketchedWay> pavements_of(const Clearance& clearance) {
    const std::vector<Road>& roads = clearance.city().network.plan().roads;
    std::vector<std::vector<Line>> by_road(roads.size());
    tbb::parallel_for(std::size_t{0}, roads.size(), [&](std::size_t i) {
        by_road[i] = runs_along(clearance, static_cast<RoadId>(i));
    });
    std::vector<SketchedWay> ways;
    for (std::size_t i = 0; i < roads.size(); ++i)
        for (const Line& run : std::exchange(by_road[i], {}))
            ways.push_back({on_the_pavement(run), PathKind::pavement,
                            roads[i].road_class <= RoadClass::tertiary ? 2.0f : 1.0f});
    RunLinker(clearance, ways).add_links();
    return ways;
}

}  // namespace malecon
