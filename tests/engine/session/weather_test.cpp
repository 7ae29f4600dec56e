#include <doctest/doctest.h>
#include <malecon/session/session.hpp>

#include "support/outing.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

Session session_in(const Stage& stage, Weather weather, SessionOptions options = {}) {
    options.settings.weather = weather;
    return {stage, std::move(options)};
}

TEST_CASE("traffic slows in rain and more in fog but not under clouds") {
    RoadSketch sketch;
    sketch.add_grid(1, 900);
    CityPlan plan;
    plan.roads = sketch.plan;
    const Stage stage(plan);
    for (const Drivers drivers : {Drivers::idm, Drivers::thesis}) {
        const auto fastest_in = [&](Weather weather) {
            Session session =
                session_in(stage, weather,
                           {.settings = {.algorithm = basic, .drivers = drivers, .cars = 12},
                            .tour = TourKind::parked});
            for (Tick i = 0; i < to_ticks(20); ++i) session.tick();
            const Fleet& fleet = session.simulation()->fleet();
            float fastest = 0;
            for (const CarId id : fleet.awake()) fastest = std::max(fastest, fleet.car(id).speed);
            return fastest;
        };
        const float clear = fastest_in(Weather::clear);
        CHECK(fastest_in(Weather::overcast) == clear);
        CHECK(fastest_in(Weather::rain) / clear == doctest::Approx(0.85).epsilon(0.03));
        CHECK(fastest_in(Weather::fog) / clear == doctest::Approx(0.7).epsilon(0.03));
    }
}

TEST_CASE("fog shortens every view and the work with it and nothing pops") {
    const Stage stage("grid:8");
    const auto figures_in = [&](Weather weather, float range) {
        Session session = session_in(
            stage, weather,
            {.settings = {.cars = 700}, .seat = {.has_mirrors = true}, .tour = TourKind::spin});
        DriveAudit audit(stage.city());
        for (Tick i = 0; i < to_ticks(6); ++i)
            audit.watch(session.simulation()->fleet(), session.tick());
        check_clean(audit);
        CHECK(session.frame().views.size() == 4);
        CHECK(session.frame().views.front().range == range);
        for (const View& view : session.frame().views) CHECK(view.range <= range);
        return session.figures();
    };
    const SessionFigures clear = figures_in(Weather::clear, 600);
    const SessionFigures fog = figures_in(Weather::fog, 160);
    CHECK(fog.mean_objects < 0.7 * clear.mean_objects);
    CHECK(fog.mean_drawn < 0.7 * clear.mean_drawn);
}

TEST_CASE("rain gives the grip of wet roads") {
    const Stage stage("grid:2");
    const auto place_after = [&](Weather weather, RoadState roads) {
        Session session = session_in(stage, weather, {.roads = roads});
        for (Tick i = 0; i < to_ticks(4); ++i) session.tick({{.throttle = 1}});
        for (Tick i = 0; i < to_ticks(1); ++i) session.tick({{.brake = 1}});
        return session.driver().car.pose.position;
    };
    const glm::vec3 in_rain = place_after(Weather::rain, RoadState::dry);
    CHECK(in_rain == place_after(Weather::clear, RoadState::wet));
    CHECK(in_rain != place_after(Weather::clear, RoadState::dry));
}

TEST_CASE("a recording keeps its scenario's weather and style without the style's file") {
    const Scratch scratch;
    const std::string style = scratch.write("own.toml", "land.grass = '#102030'");
    const Stage stage(
        scratch.write("a.toml", "city = 'grid:1'\nweather = 'fog'\nstyle = 'own.toml'"));
    SessionOptions options = stage.options();
    options.files.recording = scratch.path("a.drive");
    Session session(stage, options);
    for (int i = 0; i < 30; ++i) session.tick();
    session.finish();
    std::filesystem::remove(style);

    Session replay{Stage(scratch.path("a.drive"))};
    CHECK(replay.tick().views.front().range == 160);
    CHECK(replay.settings().weather == Weather::fog);
    CHECK(replay.city().style.land.grass == Colour::hex(0x102030));
}

}  // namespace
}  // namespace malecon
