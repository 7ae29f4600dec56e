#include "desktop/xray/xray.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "desktop/panels/panels.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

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

TEST_CASE("a change of culling shows with no tick and alters no later one") {
    for (const Algorithm algorithm : {basic, Algorithm{}}) {
        const auto session_with = [&](Culling culling) {
            Session session(Stage("grid:8"),
                            {.settings = {.algorithm = algorithm, .cars = 100, .culling = culling},
                             .tour = TourKind::glide});
            for (int i = 0; i < 90; ++i) session.tick();
            return session;
        };
        Session paused = session_with(Culling::none);
        for (const Culling culling : {Culling::bsp, Culling::pvs, Culling::frustum}) {
            paused.change(Settings{.algorithm = algorithm, .cars = 100, .culling = culling});
            CHECK(paused.frame().objects == session_with(culling).frame().objects);
        }
        Session plain = session_with(Culling::none);
        for (int i = 0; i < 300; ++i)
            for (Session* session : {&paused, &plain}) session->tick();
        CHECK(paused.state_hash() == plain.state_hash());
    }
}

TEST_CASE("the graphs stand still while the drive is paused") {
    Drive drive(Stage("grid:1"), {});
    drive.warm_up();
    Panels panels(false);
    const auto samples_after_a_second = [&] {
        for (int i = 0; i < 10; ++i) panels.record(drive, 0.1);
        return panels.history().samples().size();
    };
    const std::size_t running = samples_after_a_second();
    CHECK(running > 0);
    drive.toggle_pause();
    CHECK(samples_after_a_second() == running);
}

TEST_CASE("the legend counts what each culling method did") {
    XrayScene scene;
    const auto key_of = [&](Culling culling) {
        scene.session.change(Settings{.cars = 300, .culling = culling});
        scene.look();
        std::map<std::string, std::size_t> counts;
        for (const MethodKey::Entry& entry : scene.xray.method_key().value().entries)
            counts[entry.words.english] = entry.count;
        CHECK(counts["objects drawn"] == scene.frame->objects.size());
        return counts;
    };
    auto frustum = key_of(Culling::frustum);
    CHECK(frustum["inside"] + frustum["crossing"] == frustum["objects drawn"]);
    CHECK(frustum["outside"] + frustum["objects drawn"] == scene.session.city().objects.size());
    CHECK(key_of(Culling::bsp)["walls that cover"] > 0);
    const std::size_t listed = key_of(Culling::pvs)["in the cell's list"];
    CHECK(listed == scene.frame->objects_tested);
}

TEST_CASE(
    "a shot of the X-ray view takes layers and a camera and counts only the driver's triangles") {
    const Scratch scratch;
    const auto shoot = [&](const std::string& options) {
        const Outcome outcome = malecon("shot grid:3 --people 0 --seconds 1 --json -o " +
                                        scratch.path("a.png") + " " + options);
        return std::pair(outcome.number("triangles"), Image::read(scratch.path("a.png")));
    };
    const auto [triangles, bare] = shoot("--size 640x360 --xray --layers none");
    const auto [same_triangles, with_lanes] = shoot("--size 640x360 --xray --layers lanes,prisms");
    CHECK(same_triangles == triangles);
    const double lines = with_lanes.share_unlike(bare);
    CHECK(lines > 0.01);
    CHECK(shoot("--size 640x360 --xray --layers none --hover 200,80,90").second.share_unlike(bare) >
          0.3);
    // Lines that kept their width in pixels would cover a third as much of this.
    CHECK(shoot("--size 1920x1080 --xray --layers lanes,prisms")
              .second.share_unlike(shoot("--size 1920x1080 --xray --layers none").second) >
          0.55 * lines);
    for (const char* wrong : {"--layers lanes", "--xray --layers roads", "--xray --hover 200,80"})
        CHECK(malecon("shot grid:3 -o " + scratch.path("a.png") + " " + wrong).status == 2);
}

}  // namespace
}  // namespace malecon
