#include "desktop/xray/xray.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <set>

#include "support/scenes.hpp"

namespace malecon {
namespace {

constexpr glm::ivec2 xray_screen{1280, 720};

struct XrayScene {
    XrayScene() {
        for (Tick i = 0; i < to_ticks(5); ++i) frame = &session.tick();
        xray.mode = Xray::Mode::above;
    }
    Blueprint look() { return xray.look_at(session, xray_screen, 0); }

    Session session{Stage("grid:8"), {.settings = {.cars = 300}, .tour = TourKind::glide}};
    const Frame* frame = nullptr;
    Xray xray;
};

TEST_CASE("each layer of the X-ray view adds to the drawing") {
    XrayScene scene;
    for (const Blueprint::Tinted& some : scene.look().buildings) CHECK_FALSE(some.objects.empty());
    scene.session.change(Settings{.cars = 300, .culling = Culling::bsp});
    const auto strokes = [&] {
        const Blueprint blueprint = scene.look();
        return blueprint.ground.vertices().size() + blueprint.marks.vertices().size();
    };
    for (std::size_t i = 0; i < layer_notes.size(); ++i) {
        scene.xray.layers.show(static_cast<Layer>(i), false);
        const std::size_t without = strokes();
        scene.xray.layers.show(static_cast<Layer>(i), true);
        CHECK_MESSAGE(strokes() > without, layer_notes[i].title.english);
    }
}

TEST_CASE("a survey gives every car a reason that agrees with the frame") {
    XrayScene scene;
    const Survey survey = scene.session.survey(scene.session.city().grid.bounds());
    CHECK(survey.cars.size() == scene.session.simulation()->fleet().size());
    std::set<CarId> drawn;
    for (const Car& car : scene.frame->cars) drawn.insert(car.id);
    std::set<Reason> reasons;
    for (const Survey::Car& car : survey.cars) {
        reasons.insert(car.reason);
        CHECK((state_of(car.reason) == CarState::drawn) == drawn.contains(car.id));
        if (state_of(car.reason) != CarState::asleep) continue;
        CHECK(car.volume.contains(car.pose.position));
        CHECK(car.expiry > scene.frame->tick);
    }
    for (const Reason reason : {Reason::may_be_seen, Reason::out_of_view, Reason::behind_buildings})
        CHECK(reasons.contains(reason));
}

TEST_CASE("a click in the X-ray view chooses the car under it") {
    XrayScene scene;
    scene.look();
    const Car& car = scene.frame->cars.at(0);
    scene.xray.click(on_screen(scene.xray.view(), {1, 1}, car.pose.position).value());
    REQUIRE(scene.xray.chosen() != nullptr);
    CHECK(scene.xray.chosen()->id == car.id);
    scene.xray.click({-50, -50});
    CHECK(scene.xray.chosen() == nullptr);
}

TEST_CASE("a click on the ground in the X-ray view gives its place") {
    XrayScene scene;
    scene.look();
    const glm::vec3 block(
        glm::round(glm::vec2(scene.frame->views[0].eye) / 100.0f) * 100.0f + 45.0f, 0);
    scene.xray.click(on_screen(scene.xray.view(), {1, 1}, block).value());
    CHECK(scene.xray.marked() == fmt::format("{{ x = {:.1f}, y = {:.1f} }}", block.x, block.y));
}

}  // namespace
}  // namespace malecon
