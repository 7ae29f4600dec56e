// The parts of the program that need no window.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/traffic/random.hpp>

#include <algorithm>

#include "desktop/input/keyboard.hpp"
#include "desktop/panels/history.hpp"
#include "render/models/vehicle_mesh.hpp"
#include "session/outputs/samples.hpp"

namespace malecon {
namespace {

TEST_CASE("each vehicle's model fills the box that traffic gives it") {
    for (const VehicleModel& vehicle : vehicle_models) {
        glm::vec3 extent{};
        const VehicleMesh mesh = load_vehicle_mesh(
            fmt::format("{}/assets/vehicles/{}.obj", MALECON_SOURCE, vehicle.name));
        const VehiclePart& part = mesh.at(0);
        CHECK(part.counts.back() < part.counts.front() / 2);
        CHECK(std::ranges::any_of(part.vertices, [](const VehicleVertex& vertex) {
            return vertex.hub.w > 0.25f && vertex.hub.x > 1;
        }));
        for (const VehicleVertex& vertex : part.vertices)
            extent = glm::max(extent, glm::abs(vertex.position) * glm::vec3(2, 2, 1));
        CHECK_MESSAGE(
            glm::distance(extent, {vehicle.length, vehicle.width, vehicle.height}) < 0.01f,
            vehicle.name);
    }
}

TEST_CASE("keys go by place and a tap between two ticks counts once") {
    Keyboard keyboard;
    SDL_Event event{};
    event.key.keysym.scancode = SDL_SCANCODE_W;
    event.key.keysym.sym = SDLK_z;  // as on a French keyboard
    for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
        event.type = type;
        keyboard.handle(event);
    }
    CHECK(keyboard.take_input().controls.throttle == 1);
    CHECK(keyboard.take_input().controls.throttle == 0);
}

TEST_CASE("graphs compare the two sides of a switch") {
    History history;
    for (int i = 0; i < 100; ++i) history.record({{20}, {false, false}}, 0.05);
    CHECK_FALSE(history.compare(History::Figure::fps).before);
    for (int i = 0; i < 100; ++i) history.record({{50}, {true, true}}, 0.02);
    CHECK(history.compare(History::Figure::fps).before.value() == doctest::Approx(20));
    CHECK(history.compare(History::Figure::fps).now.value() == doctest::Approx(50));
}

TEST_CASE("a tally agrees with keeping every sample") {
    Random random(3);
    Tally tally;
    Samples samples;
    for (int i = 0; i < 5000; ++i) {
        const float value = std::exp(random.between(-5, 5));
        tally.add(value);
        samples.add(value);
    }
    CHECK(tally.mean() == doctest::Approx(samples.mean()));
    CHECK(tally.most() == samples.percentile(1));
    for (const double share : {0.5, 0.99}) {
        CHECK(tally.percentile(share) >= samples.percentile(share));
        CHECK(tally.percentile(share) <= 1.01 * samples.percentile(share));
    }
}

}  // namespace
}  // namespace malecon
