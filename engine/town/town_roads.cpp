#define GLM_ENABLE_EXPERIMENTAL  // for its splines
#include "town_roads.hpp"

#include <glm/gtx/spline.hpp>

#include <set>
#include <utility>

#include "anchors.hpp"
#include "city/roads/grades.hpp"
#include "city/roads/streets.hpp"
#include "road_surgery.hpp"

namespace malecon {
namespace {

bool is_flat(const Road& road) {
    return std::ranges::all_of(road.centre, [](glm::vec3 point) { return point.z == 0; });
}

class RoadLayer {
public:
    RoadLayer(const Town& town, CityPlan& plan, std::vector<Flaw>& flaws)
        : town_(town), city_(plan), plan_(plan.roads), flaws_(flaws) {}

    void lay() {
        change_the_map();
        if (plan_.spells_out_turns()) return refuse_new_turns();
        add_streets();
        find_loose_streets();
        raise_structures();
        for (std::uint32_t i = 0; i < plan_.roads.size(); ++i)
            if (plan_.roads[i].lanes_forward == 0) reverse_road(plan_, RoadId{i});
        for (std::size_t i = 0; i < town_.junctions.size(); ++i) set_junction(i);
        std::ranges::sort(plan_.bans);
    }

private:
    void change_the_map() {
        for (std::size_t i = 0; i < town_.changed_roads.size(); ++i) {
            const auto& [anchor, traits] = town_.changed_roads[i];
            const std::optional<std::size_t> road = find_anchored(city_, anchor);
            if (!road)
                flaws_.push_back({Flaw::Kind::not_in_map, "changed_road", i, anchor.at});
            else if (traits.lanes && plan_.spells_out_turns())
                flaws_.push_back({Flaw::Kind::turns_are_fixed, "changed_road", i, anchor.at});
            else
                apply(as_seen_along(traits, plan_.roads[*road], anchor), plan_.roads[*road]);
        }
        std::vector<bool> goes(plan_.roads.size());
        for (const Anchor& anchor : town_.removed)
            if (const auto road =
                    anchor.kind == MapThing::road ? find_anchored(city_, anchor) : std::nullopt)
                goes[*road] = true;
        const std::vector<std::optional<RoadId>> numbers = remove_roads(plan_, goes);
        std::erase_if(city_.fittings,
                      [&](const Fitting& fitting) { return goes[index_of(fitting.road)]; });
        for (Fitting& fitting : city_.fittings)
            fitting.road = numbers[index_of(fitting.road)].value();
    }

    /// A later map may draw the road the other way.
    static Town::Traits as_seen_along(Town::Traits traits, const Road& road, const Anchor& anchor) {
        if (traits.lanes && std::cos(foot_on(road.centre, anchor.at).heading - anchor.heading) < 0)
            std::swap(traits.lanes->x, traits.lanes->y);
        return traits;
    }

    void refuse_new_turns() {
        for (std::size_t i = 0; i < town_.roads.size(); ++i)
            flaws_.push_back(
                {Flaw::Kind::turns_are_fixed, "road", i, town_.roads[i].points.front()});
        for (std::size_t i = 0; i < town_.junctions.size(); ++i)
            flaws_.push_back({Flaw::Kind::turns_are_fixed, "junction", i, town_.junctions[i].at});
    }

    /// The junction of the map at a point, which is made if need be. Only an end joins a bridge.
    std::optional<JunctionId> join_the_map(glm::vec2 point, bool is_an_end) {
        std::optional<RoadId> nearest;
        Foot foot{.gap = joining_reach};
        for (std::uint32_t i = 0; i < plan_.roads.size(); ++i) {
            const Road& road = plan_.roads[i];
            for (const JunctionId end : {road.from, road.to})
                if (const glm::vec3 at = plan_.junctions[index_of(end)].position;
                    glm::distance(glm::vec2(at), point) < joining_reach && (is_an_end || at.z == 0))
                    return end;
            if (const Foot own = foot_on(road.centre, point); own.gap < foot.gap &&
                                                              road.centre[own.edge].z == 0 &&
                                                              road.structure == Structure::none) {
                foot = own;
                nearest = RoadId{i};
            }
        }
        if (!nearest) return std::nullopt;
        return split_road(plan_, *nearest, foot.edge, foot.place);
    }

    /// Each is cut wherever it joins the map or shares a point with another.
    void add_streets() {
        std::map<std::pair<long, long>, int> uses;
        std::map<std::pair<long, long>, JunctionId> junctions;
        const auto key_of = [](glm::vec2 point) {
            return std::pair(std::lround(100 * point.x), std::lround(100 * point.y));
        };
        for (const Town::Street& street : town_.roads)
            for (const glm::vec2& point : street.points) {
                const bool is_an_end =
                    &point == street.points.data() || &point == &street.points.back();
                uses[key_of(point)] += is_an_end ? 2 : 1;
                if (!is_an_end && street.structure != Structure::none) continue;
                if (const std::optional<JunctionId> junction = join_the_map(point, is_an_end))
                    junctions[key_of(point)] = *junction;
            }
        first_own_ = plan_.roads.size();
        const auto junction_at = [&](glm::vec2 point) {
            const auto [entry, is_new] = junctions.try_emplace(
                key_of(point), static_cast<JunctionId>(plan_.junctions.size()));
            if (is_new) plan_.junctions.push_back({{point, 0}});
            return entry->second;
        };
        for (std::size_t i = 0; i < town_.roads.size(); ++i) {
            const Town::Street& street = town_.roads[i];
            Road road{.is_roundabout = street.is_roundabout, .structure = street.structure};
            apply(street.traits, road);
            for (const glm::vec2 point : course_of(street)) {
                road.centre.emplace_back(point, 0);
                if (road.centre.size() == 1) road.from = junction_at(point);
                if (road.centre.size() == 1 ||
                    (uses[key_of(point)] < 2 && !junctions.contains(key_of(point))))
                    continue;
                road.to = junction_at(point);
                add_piece(road, i);
                road.from = road.to;
                road.centre = {{point, 0}};
            }
        }
    }

    /// It ends just at its junctions, and slopes evenly between them.
    void add_piece(Road road, std::size_t street) {
        constexpr float shortest = 0.1f;  // metres
        const glm::vec3 from = road.centre.front() = plan_.junctions[index_of(road.from)].position;
        const glm::vec3 to = road.centre.back() = plan_.junctions[index_of(road.to)].position;
        const float length = length_of(road.centre);
        if (length < shortest || (road.from == road.to && road.centre.size() < 4)) return;
        if (from.z != 0 || to.z != 0) {
            const Polyline level = std::exchange(road.centre, {from});
            const int count = 1 + static_cast<int>(length / grade_spacing);
            for (int i = 1; i <= count; ++i) {
                const float share = static_cast<float>(i) / static_cast<float>(count);
                road.centre.emplace_back(
                    glm::vec2(i == count ? to : cut(level, 0, share * length).back()),
                    std::lerp(from.z, to.z, share));
            }
        }
        plan_.roads.push_back(std::move(road));
        streets_.push_back(street);
    }

    std::optional<std::size_t> street_of(RoadId road) const {
        if (index_of(road) < first_own_) return std::nullopt;
        return streets_[index_of(road) - first_own_];
    }

    void find_loose_streets() {
        std::set<std::size_t> joined;
        for (auto id = static_cast<std::uint32_t>(first_own_); id < plan_.roads.size(); ++id) {
            const Road& road = plan_.roads[id];
            const std::size_t street = streets_[id - first_own_];
            for (const bool is_at_end : {false, true}) {
                const std::vector<Arm> arms = arms_of(plan_, is_at_end ? road.to : road.from);
                if (std::ranges::any_of(
                        arms, [&](const Arm& arm) { return street_of(arm.road) != street; }))
                    joined.insert(street);
                if (arms.size() == 1) leave_open(RoadId{id}, is_at_end);
            }
            find_crossings(RoadId{id});
        }
        for (std::size_t i = 0; i < town_.roads.size(); ++i)
            if (!joined.contains(i) && first_own_ + town_.roads.size() > 1)
                flaws_.push_back(
                    {Flaw::Kind::joins_nothing, "road", i, town_.roads[i].points.front()});
    }

    void leave_open(RoadId id, bool is_at_end) {
        constexpr float near = 4;  // metres from the other's edge
        const Road& road = plan_.roads[index_of(id)];
        const std::size_t street = street_of(id).value();
        const glm::vec2 end = is_at_end ? road.centre.back() : road.centre.front();
        const bool stops_short = std::ranges::any_of(plan_.roads, [&](const Road& other) {
            return !shares_a_junction(road, other) &&
                   foot_on(other.centre, end).gap < other.width() / 2 + near;
        });
        if (stops_short)
            flaws_.push_back({Flaw::Kind::stops_short, "road", street, end});
        else if (town_.roads[street].leads_on)
            plan_.open_ends.push_back({id, is_at_end});
    }

    static bool shares_a_junction(const Road& one, const Road& other) {
        return one.from == other.from || one.from == other.to || one.to == other.from ||
               one.to == other.to;
    }

    void find_crossings(RoadId id) {
        const Road& road = plan_.roads[index_of(id)];
        for (const Road& other : std::span(plan_.roads).first(index_of(id))) {
            if (shares_a_junction(road, other) || road.structure != other.structure ||
                !is_flat(other))
                continue;
            for (std::size_t i = 1; i < road.centre.size(); ++i)
                for (std::size_t k = 1; k < other.centre.size(); ++k)
                    if (const auto share = share_to_crossing(road.centre[i - 1], road.centre[i],
                                                             other.centre[k - 1], other.centre[k]))
                        return flaws_.push_back(
                            {Flaw::Kind::crosses_unjoined, "road", street_of(id).value(),
                             glm::mix(road.centre[i - 1], road.centre[i], *share)});
        }
    }

    /// The ramps may reach into any road that is still on the ground.
    void raise_structures() {
        if (std::ranges::all_of(town_.roads, [](const Town::Street& street) {
                return street.structure == Structure::none;
            }))
            return;
        RoadPlan flat{plan_.junctions, {}, plan_.side};
        std::vector<Level> levels;
        std::vector<Road*> graded;
        for (Road& road : plan_.roads) {
            if (!is_flat(road)) continue;
            flat.roads.push_back(*graded.emplace_back(&road));
            levels.push_back({std::array{0, 1, -1}.at(index_of(road.structure)),
                              road.structure != Structure::none});
        }
        set_grades(flat, levels);
        for (std::size_t i = 0; i < graded.size(); ++i) {
            *graded[i] = std::move(flat.roads[i]);
            for (const JunctionId end : {graded[i]->from, graded[i]->to})
                plan_.junctions[index_of(end)].position = flat.junctions[index_of(end)].position;
        }
    }

    void set_junction(std::size_t index) {
        constexpr float same_way = 0.9f;  // a cosine
        const Town::Crossroads& given = town_.junctions[index];
        const std::optional<JunctionId> id = junction_near(plan_, given.at);
        if (!id) return flaws_.push_back({Flaw::Kind::no_junction, "junction", index, given.at});
        set_lights(*id, given);
        const std::vector<Arm> arms = arms_of(plan_, *id);
        const auto arm_at = [&](float heading) -> std::optional<Arm> {
            const Arm arm = std::ranges::max(
                arms, {}, [&](const Arm& one) { return std::cos(one.heading - heading); });
            if (std::cos(arm.heading - heading) > same_way) return arm;
            flaws_.push_back({Flaw::Kind::no_arm, "junction", index, given.at});
            return std::nullopt;
        };
        const auto put = [&](const Arm& arm, Sign sign) {
            Road& road = plan_.roads[index_of(arm.road)];
            (arm.is_at_end ? road.sign_at_end : road.sign_at_start) = sign;
        };
        for (const Arm& arm : given.priority.empty() ? std::span<const Arm>() : arms)
            put(arm, given.sign);
        for (const float heading : given.priority)
            if (const std::optional<Arm> arm = arm_at(heading)) put(*arm, Sign::none);
        for (const glm::vec2 ban : given.bans)
            if (const std::optional<Arm> from = arm_at(ban.x), to = arm_at(ban.y); from && to)
                plan_.bans.push_back({from->road, *id, to->road});
    }

    void set_lights(JunctionId id, const Town::Crossroads& given) {
        Junction& junction = plan_.junctions[index_of(id)];
        junction.greens = given.greens;
        junction.first_green = given.first_green;
        if (!given.has_lights) return;
        const std::vector<std::optional<JunctionId>> sites = sites_of_signals(plan_);
        for (std::size_t i = 0; const glm::vec2 signal : std::exchange(plan_.signals, {}))
            if (sites[i++] != id) plan_.signals.push_back(signal);
        if (*given.has_lights) plan_.signals.emplace_back(junction.position);
    }

    const Town& town_;
    CityPlan& city_;
    RoadPlan& plan_;
    std::vector<Flaw>& flaws_;
    std::size_t first_own_ = 0;         // among the plan's roads
    std::vector<std::size_t> streets_;  // of each from there on
};

}  // namespace

Line course_of(const Town::Street& street) {
    constexpr float stride = 4;  // metres
    const Line& knots = street.points;
    if (!street.is_curved || knots.size() < 3) return knots;
    const std::ptrdiff_t last = std::ssize(knots) - 1;
    const auto knot = [&](std::ptrdiff_t i) {
        return knots[knots.front() == knots.back() ? (i + last) % last
                                                   : std::clamp<std::ptrdiff_t>(i, 0, last)];
    };
    Line line;
    for (std::ptrdiff_t i = 0; i < last; ++i) {
        // Tangents in proportion to this stretch keep it from looping beside a longer one.
        const float length = glm::distance(knot(i), knot(i + 1));
        const auto tangent = [&](std::ptrdiff_t at) {
            const float around =
                glm::distance(knot(at - 1), knot(at)) + glm::distance(knot(at), knot(at + 1));
            return (knot(at + 1) - knot(at - 1)) * length / around;
        };
        const int count = std::clamp(static_cast<int>(length / stride), 1, 32);
        line.push_back(knot(i));
        for (int step = 1; step < count; ++step)
            line.push_back(glm::hermite(knot(i), tangent(i), knot(i + 1), tangent(i + 1),
                                        static_cast<float>(step) / static_cast<float>(count)));
    }
    line.push_back(knots.back());
    return line;
}

void apply(const Town::Traits& traits, Road& road) {
    road.name = traits.name.value_or(road.name);
    road.lane_width = traits.lane_width.value_or(road.lane_width);
    road.road_class = traits.road_class.value_or(road.road_class);
    road.paving = traits.paving.value_or(road.paving);
    road.is_rural = traits.is_rural.value_or(road.is_rural);
    if (traits.speed_limit) {
        road.speed_limit = *traits.speed_limit;
        road.speed_limit_backward.reset();
    }
    if (!traits.lanes) return;
    road.lanes_forward = traits.lanes->x;
    road.lanes_backward = traits.lanes->y;
    road.lanes_both_ways = 0;
    road.is_single_track = false;
    road.rules_forward.clear();
    road.rules_backward.clear();
}

void lay_roads(const Town& town, CityPlan& plan, std::vector<Flaw>& flaws) {
    RoadLayer(town, plan, flaws).lay();
}

}  // namespace malecon
