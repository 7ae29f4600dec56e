// Holds the shipped scenarios against rays that know nothing of the director's: by brute force,
// through the triangles of the city and of the vehicles' and the cockpit's models.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/session/session.hpp>

#include "render/models/vehicle_mesh.hpp"
#include "scenario/director.hpp"
#include "session/stage_parts.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

std::vector<glm::vec3> corners_in(const std::string& model) {
    std::vector<glm::vec3> corners;
    for (const VehiclePart& part :
         load_vehicle_mesh(fmt::format("{}/assets/{}.obj", MALECON_SOURCE, model)))
        for (const VehicleVertex& vertex : part.vertices) corners.push_back(vertex.position);
    return corners;
}

/// A vehicle's triangles, or a lattice through the box of anything else, from the shins up.
std::vector<glm::vec3> shape_of(Look look) {
    const VehicleModel& model = look.vehicle();
    if (look.is_vehicle()) return corners_in(fmt::format("vehicles/{}", model.name));
    std::vector<glm::vec3> points;
    for (int i = 0; i < 3 * 3 * 4; ++i)
        points.push_back(glm::vec3(glm::ivec3(i % 3 - 1, i / 3 % 3 - 1, i / 9 + 1)) *
                         glm::vec3(model.length / 2, model.width / 2, model.height / 4));
    return points;
}

std::vector<glm::vec3> placed(std::vector<glm::vec3> points, const Pose& pose) {
    for (glm::vec3& point : points)
        point = pose.position +
                glm::vec3(pose.forward() * point.x + left_of(pose.forward()) * point.y, point.z);
    return points;
}

/// Seconds that the driver's bumper is from the place of the reveal when a ray first reaches that
/// actor.
std::optional<float> arrival_at_first_sight(const Stage& stage, const Scenery& scenery,
                                            std::size_t index, const Reveal& reveal, float pace) {
    const std::vector<Actor>& actors = stage.parts().scenario->actors;
    const std::vector<glm::vec3> shape = shape_of(actors[index].look);
    const std::vector<glm::vec3> cockpit = corners_in("cockpit/left-seat");
    Scenery parked;
    for (const Actor& actor : actors)
        if (actor.look.is_vehicle() && actor.own_path && actor.actions.empty())
            parked.add(placed(shape_of(actor.look), actor.own_path->end()));

    // This driver keeps to the pace, whatever else has come into sight.
    Session session(stage, stage.options({.simulated = SimulatedDriver{pace, 60}}));
    while (!session.is_over()) {
        const View& view = session.tick().views.front();
        const Car& own = session.driver().car;
        const float metres = glm::distance(glm::vec2(own.pose.position), reveal.before);
        const float arrival = (metres - own.look.vehicle().length / 2) / own.speed;
        const std::optional<Car> hazard = session.simulation()->guests_if_any()->car(
            id_of_actor(index, actors[index].look.is_person()));
        if (!hazard || (arrival > reveal.seconds + 1 && session.frame().tick % 15 != 0)) continue;

        Scenery around;
        around.add(placed(cockpit, own.pose));
        const glm::mat4 lens = view_projection(view, 0.1f);
        for (const glm::vec3 point : placed(shape, hazard->pose))
            if (const glm::vec4 clip = lens * glm::vec4(point, 1);
                std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w &&
                !parked.blocks(view.eye, point) && !scenery.blocks(view.eye, point) &&
                !around.blocks(view.eye, point)) {
                CHECK(own.speed == doctest::Approx(pace).epsilon(0.05));
                return arrival;
            }
    }
    return std::nullopt;
}

TEST_CASE("each shipped reveal is within a tenth of a second at 30 and 40 and 50 km/h") {
    int reveals = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(MALECON_SOURCE "/assets/scenarios")) {
        const ScenarioFile text = ScenarioFile::read(file);
        if (!mentions(text.text, "reveal")) continue;
        for (const Levels& levels : text.conditions(9)) {
            const Stage stage(
                {.kind = Source::Kind::scenario, .name = file.path(), .levels = levels});
            const Scenario& scenario = *stage.parts().scenario;
            for (std::size_t i = 0; i < scenario.actors.size(); ++i)
                for (const Actor::Action& action : scenario.actors[i].actions) {
                    if (!action.reveal) continue;
                    ++reveals;
                    Rect area = Rect::around(action.reveal->before, 90);
                    area.add(scenario.start.position);
                    const Scenery scenery(stage.city(), area);
                    for (const float pace : {30.0f, 40.0f, 50.0f}) {
                        const std::optional<float> arrival = arrival_at_first_sight(
                            stage, scenery, i, *action.reveal, pace * kilometres_per_hour);
                        INFO(file.path().stem(), " at ", pace, ": ", arrival.value_or(-1));
                        CHECK(std::abs(arrival.value_or(-1) - action.reveal->seconds) <= 0.1f);
                    }
                }
        }
    }
    CHECK(reveals >= 9);
}

TEST_CASE("every shipped hazard scenario passes its check") {
    int checked = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(MALECON_SOURCE "/assets/scenarios")) {
        if (!mentions(read_file(file), "destination")) continue;
        const Outcome outcome = malecon(fmt::format("check '{}'", file.path().string()));
        CHECK_MESSAGE(outcome.status == 0, outcome.out, outcome.err);
        ++checked;
    }
    CHECK(checked >= 12);
}

}  // namespace
}  // namespace malecon
