// A SUMO network's edges, connections and signal programs. Each edge becomes a one-way road whose
// lanes lie where SUMO has them.
#include <fmt/core.h>
#include <malecon/traffic/road_network.hpp>

#include <algorithm>
#include <unordered_map>

#include "sumo_file.hpp"

namespace malecon {
namespace {

constexpr int most_edge_lanes = 16;

bool allows(pugi::xml_node lane, std::string_view vehicle_class) {
    const auto lists = [&](const char* attribute) {
        const std::string words = fmt::format(" {} ", lane.attribute(attribute).value());
        return words.find(fmt::format(" {} ", vehicle_class)) != std::string::npos ||
               words == " all ";
    };
    return *lane.attribute("allow").value() != '\0' ? lists("allow") : !lists("disallow");
}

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
            programs_[program.attribute("id").value()] = program;
        for (const pugi::xml_node edge : net.children("edge")) add_edge(edge);
        for (const pugi::xml_node connection : net.children("connection"))
            add_connection(connection);
        keep_needed_turnarounds();
        stand_in_for_lane_changes();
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

    Polyline shape_of(pugi::xml_node lane) const {
        constexpr float shortest_segment = 0.05f;  // metres
        Polyline line;
        for (const glm::dvec2 point : file_.points(lane, "shape"))
            if (const glm::vec3 at(point - origin_, 0);
                line.empty() || glm::distance(at, line.back()) > shortest_segment)
                line.push_back(at);
        return line;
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
        lanes.erase(lanes.begin(), first);
        if (lanes.empty())
            return warnings_.count("Edges that are closed to cars and buses, left out");
        if (lanes.size() > most_edge_lanes)
            file_.refuse(edge, fmt::format("it has more than {} lanes", most_edge_lanes));
        const Polyline kerbside = shape_of(lanes.front());
        const Polyline outermost = shape_of(lanes.back());
        if (kerbside.size() < 2 || outermost.size() < 2)
            return warnings_.count("Edges of no length, left out");

        Road road{.lanes_forward = static_cast<int>(lanes.size()),
                  .lanes_backward = 0,
                  .name = edge.attribute("name").value()};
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
            if (!kept.takes_cars.back())
                warnings_.count("Lanes that are closed to cars, drawn but left empty");
        }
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
            program != programs_.end())
            set_signal(connection, program->second,
                       static_cast<std::size_t>(std::max(file_.number(element, "linkIndex"), 0.0)));
        const char direction = *element.attribute("dir").value();
        (direction == 't' || direction == 'T' ? turnarounds_ : plan_.connections)
            .push_back(connection);
    }

    /// A signal has one green in its cycle: the link's longest.
    void set_signal(Connection& connection, pugi::xml_node program, std::size_t link) {
        constexpr double longest_cycle = 1000;  // seconds
        std::vector<std::pair<char, double>> phases;
        double cycle = 0;
        for (const pugi::xml_node phase : program.children("phase")) {
            const std::string_view state = phase.attribute("state").value();
            if (link >= state.size())
                file_.refuse(program, "a phase has fewer states than there are links");
            cycle +=
                phases.emplace_back(state[link], std::max(file_.number(phase, "duration"), 0.0))
                    .second;
        }
        const auto is_green = [&](std::size_t i) {
            return std::string_view("Gg").find(phases[i % phases.size()].first) !=
                   std::string_view::npos;
        };
        double start = 0;
        double green = 0;
        int greens = 0;
        double time = 0;
        for (std::size_t i = 0; i < phases.size(); time += phases[i++].second) {
            if (!is_green(i) || is_green(i + phases.size() - 1)) continue;
            double length = 0;
            for (std::size_t next = i; is_green(next); ++next)
                length += phases[next % phases.size()].second;
            ++greens;
            if (length > green) start = time;
            green = std::max(green, length);
        }
        if (greens > 1)
            warnings_.count("Signal links with several greens in a cycle, given the longest");
        if (green < 1 || cycle > longest_cycle) return;  // it never changes

        const bool yields =
            std::ranges::any_of(phases, [](const auto& phase) { return phase.first == 'g'; });
        const auto ticks = [](double seconds) {
            return static_cast<std::uint16_t>(std::lround(seconds * ticks_per_second));
        };
        const double late = std::fmod(start + file_.number(program, "offset", 0), cycle);
        connection.rank = yields ? Rank::major_across : Rank::major;
        connection.signal = {ticks(cycle), ticks(late > 0 ? cycle - late : -late), ticks(green)};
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
            const auto [road, given] = connection.to;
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
    std::unordered_map<std::string_view, JunctionId> junctions_;
    std::unordered_map<std::string_view, Edge> edges_;
    std::unordered_map<std::string_view, pugi::xml_node> programs_;
};

}  // namespace

RoadPlan roads_of(const SumoFile& net, glm::dvec2 origin, Warnings& warnings) {
    return NetReader(net, origin, warnings).read();
}

}  // namespace malecon
