// Bundles become roads. The lanes within junctions, and any that are too short to stand on, become
// the paths of the turns between those.
#include <numeric>
#include <set>
#include <utility>

#include "bundles.hpp"
#include "xodr_plan.hpp"

namespace malecon::xodr {
namespace {

constexpr float shortest_road = 4;  // metres

void turn_round(malecon::Road& road) {
    std::ranges::reverse(road.centre);
    std::swap(road.lanes_forward, road.lanes_backward);
    std::swap(road.rules_forward, road.rules_backward);
    std::swap(road.kerbsides[0], road.kerbsides[1]);
    road.speed_limit = std::exchange(road.speed_limit_backward, std::nullopt).value();
}

class RoadMaker {
public:
    RoadMaker(const XmlFile& file, std::span<const Road> roads, Warnings& warnings)
        : strands_(strands_of(file, roads, warnings)),
          entries_(strands_.size()),
          exits_(strands_.size()) {
        const auto lefts = std::ranges::count(roads, true, &Road::keeps_left);
        plan_.side = 2 * lefts > std::ssize(roads) ? DrivingSide::left : DrivingSide::right;
        plan_.is_exact = true;
        for (const pugi::xml_node junction : file.root().children("junction"))
            for (const pugi::xml_node priority : junction.children("priority"))
                outranked_.insert(priority.attribute("low").value());
        for (Bundle& bundle : bundles_of(strands_, plan_.side, warnings))
            if (length_of(bundle.road.centre) >= shortest_road) add_road(bundle);
        for (std::size_t i = 0; i < strands_.size(); ++i)
            if (exits_[i]) add_turns_from(i);
        add_junctions();
    }

    RoadPlan finish(const Signals& signals, Warnings& warnings) {
        settle_turns(plan_, rules_, signals, warnings);
        return std::move(plan_);
    }

private:
    /// Until the junctions are made, a road's ends are places at which sections meet.
    JunctionId meeting_at(const Strand& strand, bool is_at_end) {
        const auto key = std::pair(
            strand.road, strand.section - strand.road->sections.data() + (is_at_end ? 1 : 0));
        return meetings_.emplace(key, static_cast<JunctionId>(meetings_.size())).first->second;
    }

    static bool is_open(const Strand& strand, bool is_at_end) {
        const Road& road = *strand.road;
        return (is_at_end ? road.length - strand.section->end : strand.section->start) <
                   shortest_road &&
               road.element.child("link").child(is_at_end ? "successor" : "predecessor").empty();
    }

    void add_road(Bundle& bundle) {
        malecon::Road& road = bundle.road;
        const auto id = static_cast<RoadId>(plan_.roads.size());
        const bool is_turned = road.lanes_forward == 0;
        const int count = road.lane_count();
        for (int i = 0; i < count; ++i) {
            const bool goes_along = strands_[bundle.firsts[i]].lane->goes_along;
            const bool has_kerb_on_the_right = goes_along == (plan_.side == DrivingSide::right);
            const RoadLane lane{id, has_kerb_on_the_right ? count - 1 - i : i,
                                goes_along == is_turned};
            entries_[(goes_along ? bundle.firsts : bundle.lasts)[i]] = lane;
            exits_[(goes_along ? bundle.lasts : bundle.firsts)[i]] = lane;
        }
        for (const bool is_at_end : {false, true}) {
            const Strand& strand = strands_[(is_at_end ? bundle.lasts : bundle.firsts).front()];
            (is_at_end != is_turned ? road.to : road.from) = meeting_at(strand, is_at_end);
            if (is_open(strand, is_at_end)) plan_.open_ends.push_back({id, is_at_end != is_turned});
        }
        if (is_turned) turn_round(road);
        if (road.speed_limit_backward == road.speed_limit) road.speed_limit_backward.reset();
        plan_.roads.push_back(std::move(road));
    }

    /// By the first way that a search finds to each lane.
    void add_turns_from(std::size_t start) {
        std::map<std::size_t, std::size_t> came_from;
        std::set<std::size_t> reached;
        for (std::vector<std::size_t> open{start}; !open.empty(); open.erase(open.begin())) {
            const std::size_t strand = open.front();
            for (const std::size_t next : strands_[strand].next) {
                if (!reached.insert(next).second) continue;
                if (!entries_[next]) {
                    came_from[next] = strand;
                    open.push_back(next);
                    continue;
                }
                std::vector<std::size_t> way;
                for (std::size_t at = strand; at != start; at = came_from[at])
                    way.insert(way.begin(), at);
                add_turn(start, way, next);
            }
        }
    }

    void add_turn(std::size_t from, std::span<const std::size_t> way, std::size_t to) {
        TurnRules& rules = rules_.emplace_back(TurnRules{strands_[from].orders});
        Polyline path;
        for (const std::size_t index : way) {
            const Strand& strand = strands_[index];
            std::ranges::copy(strand.line(), std::back_inserter(path));
            std::ranges::copy(strand.orders, std::back_inserter(rules.orders));
            rules.is_outranked = rules.is_outranked ||
                                 outranked_.contains(strand.road->element.attribute("id").value());
        }
        if (!path.empty()) path = simplified(path);
        plan_.connections.push_back(
            {.from = *exits_[from], .to = *entries_[to], .path = {path.begin(), path.end()}});
    }

    /// All the places that turns join are one junction, in the middle of its roads' ends.
    void add_junctions() {
        std::vector<std::size_t> parents(meetings_.size());
        std::iota(parents.begin(), parents.end(), std::size_t{0});
        const auto root_of = [&](JunctionId meeting) {
            std::size_t at = index_of(meeting);
            while (parents[at] != at) at = parents[at] = parents[parents[at]];
            return at;
        };
        for (const Connection& turn : plan_.connections) {
            const malecon::Road& in = plan_.roads[index_of(turn.from.road)];
            const malecon::Road& out = plan_.roads[index_of(turn.to.road)];
            const std::size_t arrival = root_of(turn.from.is_backward ? in.from : in.to);
            parents[arrival] = root_of(turn.to.is_backward ? out.to : out.from);
        }
        std::map<std::size_t, JunctionId> junctions;
        std::vector<float> arms;
        for (malecon::Road& road : plan_.roads)
            for (JunctionId* end : {&road.from, &road.to}) {
                *end = junctions.emplace(root_of(*end), static_cast<JunctionId>(junctions.size()))
                           .first->second;
                plan_.junctions.resize(junctions.size());
                arms.resize(junctions.size());
                glm::vec3& middle = plan_.junctions[index_of(*end)].position;
                middle += ((end == &road.to ? road.centre.back() : road.centre.front()) - middle) /
                          ++arms[index_of(*end)];
            }
    }

    std::vector<Strand> strands_;
    /// By strand: the lane that it begins, and that which it ends.
    std::vector<std::optional<RoadLane>> entries_;
    std::vector<std::optional<RoadLane>> exits_;
    std::map<std::pair<const Road*, std::ptrdiff_t>, JunctionId> meetings_;
    std::set<std::string_view> outranked_;
    RoadPlan plan_;
    std::vector<TurnRules> rules_;  // by connection
};

}  // namespace

RoadPlan roads_of(const XmlFile& file, std::span<const Road> roads, const Signals& signals,
                  Warnings& warnings) {
    return RoadMaker(file, roads, warnings).finish(signals, warnings);
}

}  // namespace malecon::xodr
