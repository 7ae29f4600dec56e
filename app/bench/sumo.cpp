#include "sumo.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <set>

#include "base/output_file.hpp"
#include "trial.hpp"
#include "workshop.hpp"

namespace malecon {
namespace {

constexpr int roads_per_route = 60;  // more than any car covers in a run

/// False if there is no such program. Throws if it fails.
bool run_in(const Workshop& workshop, std::vector<std::string> words) {
    words.insert(words.end(), {"--xml-validation", "never", "--no-warnings"});
    const std::optional<Workshop::Outcome> outcome = workshop.run(words);
    if (outcome && outcome->has_failed)
        throw std::runtime_error(
            fmt::format("{} failed. Take it off the PATH to run the benchmark without it. {}",
                        words[0], outcome->errors));
    return outcome.has_value();
}

std::string edge_of(RoadId road, bool is_backward) {
    return fmt::format("{}{}", is_backward ? "-" : "", index_of(road));
}

void write_nodes(const RoadNetwork& network, OutputFile file) {
    std::set<JunctionId> with_lights;
    for (const Lane& lane : network.lanes())
        if (lane.signal.exists()) with_lights.insert(lane.junction);
    file.write("<nodes>\n");
    for (std::uint32_t i = 0; i < network.plan().junctions.size(); ++i) {
        const glm::vec3 at = network.junction(JunctionId{i}).position;
        file.write(fmt::format(R"(<node id="{}" x="{}" y="{}" type="{}"/>)", i, at.x, at.y,
                               with_lights.contains(JunctionId{i}) ? "traffic_light" : "priority"));
    }
    file.write("</nodes>\n");
    file.publish();
}

void write_edges(const RoadNetwork& network, OutputFile file) {
    file.write("<edges>\n");
    for (std::uint32_t i = 0; i < network.plan().roads.size(); ++i) {
        const Road& road = network.road(RoadId{i});
        for (const bool back : {false, true})
            if (const int lanes = back ? road.lanes_backward : road.lanes_forward; lanes > 0)
                file.write(
                    fmt::format(R"(<edge id="{}" from="{}" to="{}" numLanes="{}" speed="{}"/>)",
                                edge_of(RoadId{i}, back), index_of(back ? road.to : road.from),
                                index_of(back ? road.from : road.to), lanes, road.speed_limit));
    }
    file.write("</edges>\n");
    file.publish();
}

/// The cars all start at once, and turn as ours do.
void write_routes(const RoadNetwork& network, std::uint32_t cars, Random random, OutputFile file) {
    file.write(R"(<routes><vType id="car" carFollowModel="IDM" length="4.6" minGap="2"/>)");
    for (std::uint32_t car = 0; car < cars; ++car) {
        std::vector<std::string> edges;
        for (const Lane* lane = &network.lane(network.random_place(random).lane);
             edges.size() < roads_per_route;
             lane = &network.lane(network.choose_exit(*lane, random.bits())))
            if (!lane->is_turn) edges.push_back(edge_of(lane->road, lane->is_backward));
        file.write(fmt::format(R"(<vehicle id="{}" type="car" depart="0" departPos="random_free">)"
                               R"(<route edges="{}"/></vehicle>)",
                               car, fmt::join(edges, " ")));
    }
    file.write("</routes>\n");
    file.publish();
}

struct Model {
    const char* is_meso;
    double step;  // seconds
    double warmup;
    double seconds;
};

/// Lowers `cars` to the fewest that were on the road.
Spread simulate(const Workshop& workshop, const Model& model, std::size_t& cars) {
    run_in(workshop, {"sumo", "-n", "net.xml", "-r", "routes.xml", "--mesosim", model.is_meso,
                      "--step-length", fmt::to_string(model.step), "--end",
                      fmt::to_string(model.warmup + model.seconds), "--summary-output",
                      "summary.xml", "--no-step-log", "--eager-insert", "--xml-validation.net",
                      "never", "--xml-validation.routes", "never"});
    pugi::xml_document summary;
    summary.load_file(workshop.path("summary.xml").c_str());
    // A step's "duration" is the clock, in milliseconds, as the step is written out.
    Samples costs;
    for (const pugi::xml_node step : summary.child("summary").children("step")) {
        if (step.attribute("time").as_double() < model.warmup) continue;
        const double before = step.previous_sibling("step").attribute("duration").as_double();
        costs.add((step.attribute("duration").as_double() - before) / model.step);
        cars = std::min<std::size_t>(cars, step.attribute("running").as_uint());
    }
    if (costs.size() == 0) throw std::runtime_error("sumo wrote no summary of its steps.");
    return spread_of(costs.means_of_parts(5));
}

}  // namespace

std::optional<SumoCost> run_sumo(const RoadNetwork& network, std::uint32_t cars,
                                 std::uint64_t seed) {
    const Workshop workshop;
    write_nodes(network, OutputFile(workshop.path("nodes.xml")));
    write_edges(network, OutputFile(workshop.path("edges.xml")));
    if (!run_in(workshop, {"netconvert", "-n", "nodes.xml", "-e", "edges.xml", "--no-turnarounds",
                           "-o", "net.xml"}))
        return std::nullopt;
    write_routes(network, cars, Random(seed), OutputFile(workshop.path("routes.xml")));

    SumoCost cost{.cars = cars, .micro = {}, .meso = {}};
    cost.micro = simulate(workshop, {"false", 0.1, 2, 2}, cost.cars);
    cost.meso = simulate(workshop, {"true", 1, 60, 120}, cost.cars);
    return cost;
}

}  // namespace malecon
