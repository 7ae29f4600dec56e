#include "street_sketch.hpp"

#include <algorithm>

namespace malecon {
namespace {

struct Crossing {
    float along;  // the segment's number, plus the share of it
    JunctionId junction;
};

/// For each street, where the others cross it, in order.
std::vector<std::vector<Crossing>> find_crossings(std::span<const SketchedStreet> streets,
                                                  std::vector<Junction>& junctions) {
    std::vector<std::vector<Crossing>> crossings(streets.size());
    const auto cross_streets = [&](std::size_t first, std::size_t second) {
        const Line& a = streets[first].line;
        const Line& b = streets[second].line;
        if (!bounds_of(a).overlaps(bounds_of(b))) return;
        for (std::size_t i = 0; i + 1 < a.size(); ++i)
            for (std::size_t j = 0; j + 1 < b.size(); ++j) {
                const float skew = cross(a[i + 1] - a[i], b[j + 1] - b[j]);
                if (skew == 0) continue;
                const float on_a = cross(b[j] - a[i], b[j + 1] - b[j]) / skew;
                const float on_b = cross(b[j] - a[i], a[i + 1] - a[i]) / skew;
                if (on_a < 0 || on_a >= 1 || on_b < 0 || on_b >= 1) continue;
                const auto junction = static_cast<JunctionId>(junctions.size());
                junctions.push_back({{glm::mix(a[i], a[i + 1], on_a), 0}});
                crossings[first].push_back({static_cast<float>(i) + on_a, junction});
                crossings[second].push_back({static_cast<float>(j) + on_b, junction});
            }
    };
    for (std::size_t first = 0; first < streets.size(); ++first)
        for (std::size_t second = first + 1; second < streets.size(); ++second)
            cross_streets(first, second);
    for (std::vector<Crossing>& some : crossings) std::ranges::sort(some, {}, &Crossing::along);
    return crossings;
}

Road road_between(const SketchedStreet& street, const Crossing& from, const Crossing& to,
                  const RoadPlan& plan) {
    Road road = street.style;
    road.from = from.junction;
    road.to = to.junction;
    road.centre = {plan.junctions[index_of(from.junction)].position};
    for (auto i = static_cast<std::size_t>(from.along) + 1; static_cast<float>(i) < to.along; ++i)
        road.centre.emplace_back(street.line[i % (street.line.size() - 1)], 0);
    road.centre.push_back(plan.junctions[index_of(to.junction)].position);
    return road;
}

std::vector<int> arms_at_junctions(const RoadPlan& plan) {
    std::vector<int> arms(plan.junctions.size());
    for (const Road& road : plan.roads)
        for (const JunctionId end : {road.from, road.to}) ++arms[index_of(end)];
    return arms;
}

void rub_out_dead_ends(RoadPlan& plan) {
    for (std::size_t erased = 1; erased > 0;) {
        const std::vector<int> arms = arms_at_junctions(plan);
        erased = std::erase_if(plan.roads, [&](const Road& road) {
            return arms[index_of(road.from)] == 1 || arms[index_of(road.to)] == 1;
        });
    }
}

/// Joins the stretches of one street that meet where no other was built, and drops unused
/// junctions.
void tidy_junctions(RoadPlan& plan) {
    const std::vector<int> arms = arms_at_junctions(plan);
    std::vector<Road> joined;
    for (Road& road : plan.roads) {
        if (joined.empty() || joined.back().to != road.from || arms[index_of(road.from)] != 2 ||
            joined.back().name != road.name) {
            joined.push_back(std::move(road));
            continue;
        }
        joined.back().to = road.to;
        joined.back().centre.insert(joined.back().centre.end(), road.centre.begin() + 1,
                                    road.centre.end());
    }
    plan.roads = std::move(joined);

    std::vector<Junction> used;
    std::vector<std::optional<JunctionId>> renumbered(plan.junctions.size());
    for (Road& road : plan.roads)
        for (JunctionId* end : {&road.from, &road.to}) {
            std::optional<JunctionId>& id = renumbered[index_of(*end)];
            if (!id) {
                id = static_cast<JunctionId>(used.size());
                used.push_back(plan.junctions[index_of(*end)]);
            }
            *end = *id;
        }
    plan.junctions = std::move(used);
}

}  // namespace

RoadPlan roads_from_sketch(std::span<const SketchedStreet> streets) {
    RoadPlan plan;
    std::vector<std::vector<Crossing>> crossings = find_crossings(streets, plan.junctions);
    for (std::size_t i = 0; i < streets.size(); ++i) {
        const SketchedStreet& street = streets[i];
        std::vector<Crossing>& stops = crossings[i];
        if (street.line.front() == street.line.back() && !stops.empty())
            stops.push_back({stops.front().along + static_cast<float>(street.line.size() - 1),
                             stops.front().junction});
        for (std::size_t stop = 1; stop < stops.size(); ++stop) {
            Road road = road_between(street, stops[stop - 1], stops[stop], plan);
            const glm::vec2 middle = (road.centre.front() + road.centre.back()) / 2.0f;
            if (!street.is_built_at || street.is_built_at(middle))
                plan.roads.push_back(std::move(road));
        }
    }
    rub_out_dead_ends(plan);
    tidy_junctions(plan);
    return plan;
}

}  // namespace malecon
