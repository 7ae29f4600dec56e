// A SUMO network's edges, connections and signal programs. Each edge becomes a one-way road whose
// lanes lie where SUMO has them.
#include <fmt/format.h>
#include <malecon/traffic/road_network.hpp>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "city/roads/outskirts.hpp"
#include "sumo_lanes.hpp"
#include "sumo_signals.hpp"

namespace malecon {
namespace {

constexpr int most_edge_lanes = 16;

RoadClass class_of(std::string_view type, int lanes) {
    constexpr std::array<std::pair<std::string_view, RoadClass>, 7> kinds{
        {{"motorway", RoadClass::motorway},
         {"trunk", RoadClass::primary},
         {"primary", RoadClass::primary},
         {"secondary", RoadClass::secondary},
         {"tertiary", RoadClass::tertiary},
         {"service", RoadClass::service},
         {"living_street", RoadClass::service}}};
    for (const auto& [word, road_class] : kinds)
        if (type.find(word) != std::string_view::npos) return road_class;
    return lanes > 1 ? RoadClass::secondary : RoadClass::residential;
}

class NetReader {
public:
    NetReader(const SumoFile& file, glm::dvec2 origin, Warnings& warnings)
        : file_(file), origin_(origin), warnings_(warnings) {}

    RoadPlan read() {
        const pugi::xml_node net = file_.root();
        plan_.side = net.attribute("lefthand").as_bool() ? DrivingSide::left : DrivingSide::right;
        for (const pugi::xml_node program : net.children("tlLogic"))
            if (!programs_.insert_or_assign(program.attribute("id").value(), program).second)
                warnings_.count("Signal programs that a later one replaces, left out");
        for (const pugi::xml_node edge : net.children("edge")) add_edge(edge);
        for (const pugi::xml_node connection : net.children("connection"))
            add_connection(connection);
        keep_needed_turnarounds();
        stand_in_for_lane_changes();
        set_on_the_ground();
        // A road is not open at a light that never lets it go.
        for (const OpenEnd end : loose_ends_of(plan_))
            if (!shut_.contains({end.road, end.is_at_end})) plan_.open_ends.push_back(end);
        return std::move(plan_);
    }

private:
    struct Edge {
        RoadId road;
        int first_lane;  // SUMO's index of the road's kerbside lane
        std::vector<bool> takes_cars;
    };

    JunctionId junction_named(std::string_view id, glm::vec3 near) {
        const auto [entry, is_new] =
            junctions_.emplace(id, static_cast<JunctionId>(plan_.junctions.size()));
        if (is_new) plan_.junctions.push_back({near});
        return entry->second;
    }

    void add_edge(pugi::xml_node edge) {
        if (std::string_view(edge.attribute("function").as_string("normal")) != "normal") return;
        std::vector<pugi::xml_node> lanes(edge.children("lane").begin(),
                                          edge.children("lane").end());
        const auto is_roadway = [](pugi::xml_node lane) {
            return allows(lane, "passenger") || allows(lane, "bus");
        };
        while (!lanes.empty() && !is_roadway(lanes.back())) lanes.pop_back();
        const auto first = std::ranges::find_if(lanes, is_roadway);
        Edge kept{
            static_cast<RoadId>(plan_.roads.size()), static_cast<int>(first - lanes.begin()), {}};
        const bool has_cycle_lane = first != lanes.begin() && allows(*(first - 1), "bicycle") &&
                                    !allows(*(first - 1), "pedestrian");
        lanes.erase(lanes.begin(), first);
        if (lanes.empty()) {
            if (!is_for_walking(edge))
                warnings_.count("Edges that are closed to cars, buses and people, left out");
            return;
        }
        if (lanes.size() > most_edge_lanes)
            file_.refuse(edge, fmt::format("it has more than {} lanes", most_edge_lanes));
        const Polyline kerbside = shape_of(file_, lanes.front(), origin_);
        const Polyline outermost = shape_of(file_, lanes.back(), origin_);
        if (kerbside.size() < 2 || outermost.size() < 2)
            return warnings_.count("Edges of no length, left out");

        Road road{.lanes_forward = static_cast<int>(lanes.size()),
                  .lanes_backward = 0,
                  .name = file_.text(edge, "name")};
        road.kerbsides[plan_.side == DrivingSide::right ? 0 : 1].has_cycle_lane = has_cycle_lane;
        const auto gaps = static_cast<float>(lanes.size() - 1);
        const float apart = std::abs(cross(glm::normalize(glm::vec2(kerbside[1] - kerbside[0])),
                                           outermost[0] - kerbside[0]));
        road.lane_width = std::clamp(
            gaps > 0 ? apart / gaps : static_cast<float>(file_.number(lanes[0], "width", 3.2)),
            2.0f, 8.0f);
        // Where a line doubles back, moving it sideways has no meaning.
        const Polyline centre = offset_left(
            kerbside, gaps * road.lane_width / (plan_.side == DrivingSide::right ? 2.0f : -2.0f));
        road.centre =
            length_of(centre) < 2 * length_of(kerbside) + road.width() ? centre : kerbside;
        road.speed_limit =
            std::clamp(static_cast<float>(file_.number(lanes.back(), "speed")), 1.0f, 55.0f);
        road.road_class = class_of(edge.attribute("type").value(), road.lanes_forward);
        road.from = junction_named(edge.attribute("from").value(), road.centre.front());
        road.to = junction_named(edge.attribute("to").value(), road.centre.back());
        for (const pugi::xml_node lane : lanes) {
            kept.takes_cars.push_back(allows(lane, "passenger"));
            const LaneUse otherwise = allows(lane, "bus") ? LaneUse::buses : LaneUse::closed;
            road.rules_forward.push_back({kept.takes_cars.back() ? LaneUse::any : otherwise});
            if (road.rules_forward.back().use == LaneUse::closed)
                warnings_.count("Lanes that are closed to cars and buses, drawn but left empty");
        }
        if (plan_.side == DrivingSide::right) std::ranges::reverse(road.rules_forward);
        plan_.roads.push_back(std::move(road));
        edges_.emplace(edge.attribute("id").value(), std::move(kept));
    }

    std::optional<RoadLane> lane_at(pugi::xml_node connection, const char* edge_key,
                                    const char* lane_key) const {
        const auto edge = edges_.find(connection.attribute(edge_key).value());
        if (edge == edges_.end()) return std::nullopt;
        const int lane =
            static_cast<int>(file_.number(connection, lane_key)) - edge->second.first_lane;
        if (lane < 0 || lane >= std::ssize(edge->second.takes_cars) ||
            !edge->second.takes_cars[lane])
            return std::nullopt;
        return RoadLane{edge->second.road, lane};
    }

    void add_connection(pugi::xml_node element) {
        const std::optional<RoadLane> from = lane_at(element, "from", "fromLane");
        const std::optional<RoadLane> to = lane_at(element, "to", "toLane");
        if (!from || !to) return;
        const char state = *element.attribute("state").as_string("M");
        Connection connection{*from, *to, state == 'M' || state == 'O' ? Rank::major : Rank::minor};
        if (state == 's' || state == 'w')
            plan_.roads[index_of(from->road)].sign_at_end = Sign::stop;
        if (const auto program = programs_.find(element.attribute("tl").value());
            program != programs_.end() && file_.number(element, "linkIndex") >= 0 &&
            !set_signal(connection, file_, program->second,
                        static_cast<std::size_t>(std::min(file_.number(element, "linkIndex"), 1e9)),
                        warnings_)) {
            shut_.insert({{from->road, true}, {to->road, false}});
            return warnings_.count("Signal links that are never green, left shut");
        }
        const char direction = *element.attribute("dir").value();
        (direction == 't' || direction == 'T' ? turnarounds_ : plan_.connections)
            .push_back(connection);
    }

    /// The ground is flat, so heights can make bridges and tunnels, but not hills.
    void set_on_the_ground() {
        constexpr float tallest_structure = 30;  // metres
        float lowest = std::numeric_limits<float>::max();
        float highest = std::numeric_limits<float>::lowest();
        for (const Road& road : plan_.roads)
            for (const glm::vec3 point : road.centre) {
                lowest = std::min(lowest, point.z);
                highest = std::max(highest, point.z);
            }
        const bool is_hilly = highest - lowest > tallest_structure;
        const float ground = lowest <= 0 && highest >= 0 ? 0 : lowest;
        for (Junction& junction : plan_.junctions)
            junction.position.z = is_hilly ? 0 : junction.position.z - ground;
        for (Road& road : plan_.roads) {
            if (is_hilly) warnings_.count("Edges of a network with hills, laid flat");
            for (glm::vec3& point : road.centre) point.z = is_hilly ? 0 : point.z - ground;
        }
    }

    /// netconvert puts one at every junction, but cars here turn back only where they must.
    void keep_needed_turnarounds() {
        std::vector<bool> goes_on(plan_.roads.size());
        for (const Connection& connection : plan_.connections)
            goes_on[index_of(connection.from.road)] = true;
        for (const Connection& turnaround : turnarounds_)
            if (goes_on[index_of(turnaround.from.road)])
                warnings_.count("Turnarounds where the road also goes on, left out");
            else
                plan_.connections.push_back(turnaround);
    }

    /// SUMO counts on lane changes to reach a lane that nothing leads into, and to leave one that
    /// leads nowhere. A sleeping car makes none, so the junction before does it.
    void stand_in_for_lane_changes() {
        std::vector<std::array<bool, most_edge_lanes>> is_left(plan_.roads.size());
        std::vector<std::array<bool, most_edge_lanes>> is_entered(plan_.roads.size());
        for (const Connection& connection : plan_.connections) {
            is_left[index_of(connection.from.road)][connection.from.lane] = true;
            is_entered[index_of(connection.to.road)][connection.to.lane] = true;
        }
        for (Connection connection : std::vector(plan_.connections)) {
            const auto [road, given, is_backward] = connection.to;
            for (const int lane : {given - 1, given + 1}) {
                if (lane < 0 || lane >= most_edge_lanes || !is_left[index_of(road)][lane]) continue;
                connection.to.lane = lane;
                if (!is_entered[index_of(road)][lane] || !is_left[index_of(road)][given])
                    plan_.connections.push_back(connection);
            }
        }
    }

    const SumoFile& file_;
    glm::dvec2 origin_;
    Warnings& warnings_;
    RoadPlan plan_;
    std::vector<Connection> turnarounds_;
    std::set<std::pair<RoadId, bool>> shut_;  // the ends of roads, as in OpenEnd
    std::unordered_map<std::string_view, JunctionId> junctions_;
    std::unordered_map<std::string_view, Edge> edges_;
    std::unordered_map<std::string_view, pugi::xml_node> programs_;
};

}  // namespace

RoadPlan roads_of(const SumoFile& net, glm::dvec2 origin, Warnings& warnings) {
    return NetReader(net, origin, warnings).read();
}

}  // namespace malecon
