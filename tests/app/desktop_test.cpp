#include "desktop/desktop.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <numeric>

#include "desktop/panels/hud.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

TEST_CASE(
    "a map dropped on the window opens and a bad one only shows its error and the car can be "
    "changed") {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_AUDIODRIVER, "dummy");
    Window window = Window::on_screen({320, 240});
    Preferences preferences;
    Desktop desktop({Source::named("grid:1"), Stage("grid:1")}, preferences, window);
    const auto drop = [&](const std::string& path, const std::function<bool()>& is_done) {
        SDL_Event event{};
        event.type = SDL_DROPFILE;
        event.drop.file = SDL_strdup(path.c_str());
        SDL_PushEvent(&event);
        while (!is_done()) desktop.show_frame();
    };

    const Scratch scratch;
    drop(scratch.write("cut.osm", "<osm"), [&] { return !desktop.notice().empty(); });
    CHECK(mentions(desktop.notice(), "cut.osm is cut off"));
    CHECK(desktop.drive().session().city().name == "grid:1");
    drop(MALECON_SOURCE "/tests/engine/import/village.osm",
         [&] { return desktop.drive().session().city().name != "grid:1"; });
    CHECK(desktop.drive().session().city().buildings.size() == 2);
    CHECK(SDL_IsTextInputActive() == SDL_FALSE);  // or an input method would take the keys
    preferences.car = "pickup";
    desktop.show_frame();
    CHECK(desktop.drive().session().driver().car.look.vehicle().name == "pickup");
}

TEST_CASE("panels grow with the window") {
    const Window window = Window::offscreen();
    Gui gui(window);
    const Scratch scratch;
    City city;
    city.credit = "Map data";
    const auto lettering_at = [&](glm::ivec2 size) {
        const Canvas canvas(size);
        glClear(GL_COLOR_BUFFER_BIT);
        gui.paint(size, [&] { show_credit(city); });
        save_png(scratch.path("a.png"), size);
        const Image image = Image::read(scratch.path("a.png"));
        return std::ssize(image.pixels) - std::ranges::count(image.pixels, image.pixels.front());
    };
    const auto small = lettering_at({200, 720});
    CHECK(small > 50);
    CHECK(lettering_at({200, 1440}) > 2 * small);
}

TEST_CASE("settings come back as they were and keep what they do not know") {
    const Scratch scratch;
    const std::string path =
        scratch.write("settings.toml", "\xef\xbb\xbfhour = 7\r\nfuture = 'año'\r\n");
    Preferences preferences = read_preferences(path);
    CHECK(preferences.hour == 7);
    preferences.language = Language::spanish;
    preferences.quality = Quality::high;
    preferences.mirrors = true;
    preferences.wheels["03abc"] = {{0, 12, -20'000},
                                   {1, 32'767, -32'768, "03def"},
                                   {1, 0, 9000},
                                   {{Lever::horn, {4, "03def"}}}};
    preferences.car = "pickup";
    preferences.manual_gears = true;
    write_preferences(preferences, path);
    CHECK(read_preferences(path) == preferences);
    CHECK(mentions(read_file(path), "año"));
    CHECK(read_preferences(scratch.path("absent.toml")) == Preferences());

    for (const char* text :
         {"\nhour = 7,5", "\nhour = 25", "\nquality = 'best'", "\nmirrors = 'yes'", "\nformat = 2"})
        CHECK(mentions(
            refusal_of<InputError>([&] { read_preferences(scratch.write("bad.toml", text)); }),
            "bad.toml, line 2"));
}

TEST_CASE("settings never affect a shot") {
    const Scratch scratch;
    const auto shoot = [&](const std::string& name, const char* options) {
        shell(fmt::format("XDG_CONFIG_HOME={} '{}' shot grid:2 --size 160x90 --seconds 1 {} -o {}",
                          scratch.path(""), MALECON_PROGRAM, options, scratch.path(name)));
        return Image::read(scratch.path(name));
    };
    const Image plain = shoot("a.png", "");
    Preferences night;
    night.hour = 23;
    write_preferences(night, scratch.path("malecon/settings.toml"));
    CHECK(shoot("b.png", "").share_unlike(plain) == 0);
    CHECK(shoot("c.png", "--hour 23").share_unlike(plain) > 0.9);
    CHECK(shoot("d.png", "--quality high").share_unlike(plain) > 0.05);
}

TEST_CASE("the engine and the tyres and a blow and the horn are each heard") {
    const auto sound_of = [](const Noises& noises) {
        Synth synth;
        std::vector<float> samples(Synth::rate / 4);
        synth.hear(noises);
        synth.play(samples);
        for (const float sample : samples) REQUIRE(std::abs(sample) <= 1);
        return std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0f);
    };
    const float idling = sound_of({.volume = 1});
    CHECK(sound_of({.revs = 1, .impact = 9}) == 0);
    CHECK(idling > 1);
    CHECK(sound_of({.volume = 1, .revs = 0.5f, .throttle = 1}) > 1.3f * idling);
    CHECK(sound_of({.volume = 1, .skid = 8}) > 1.3f * idling);
    CHECK(sound_of({.volume = 1, .impact = 8}) > 2 * idling);
    CHECK(sound_of({.volume = 1, .horn = 1}) > 2 * idling);
}

}  // namespace
}  // namespace malecon
