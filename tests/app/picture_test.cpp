#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "desktop/scale_governor.hpp"
#include "render/typesetter.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

TEST_CASE("nothing switches as the eye creeps on and the shadows are renewed") {
    constexpr int patch = 100;  // pixels; edges that cross from one pixel to the next make fewer
    CityCamera camera("bahia");
    Tour tour(camera.city(), TourKind::glide, 1);
    Frame frame;
    CityCamera::Pixels before;
    for (int stop = 0; stop < 8; ++stop) {
        for (int i = 0; i < ticks_per_second; ++i) tour.next();
        View view = tour.next();
        for (int step = 0; step < 30; ++step) {
            view.eye += 0.01f * view.forward;
            frame = camera.frame_of(view);
            CityCamera::Pixels picture = camera.picture_of(frame);
            if (step > 0) REQUIRE(new_pixels_in(picture, before) < patch);
            before = std::move(picture);
        }
    }
    // A building that did come or go would be noticed.
    frame.objects.erase(frame.objects.begin(),
                        frame.objects.begin() + std::ssize(frame.objects) / 4);
    CHECK(new_pixels_in(camera.picture_of(frame), before) > patch);
}

TEST_CASE("each weather and quality and scale gives a picture of its own at the size asked for") {
    const Scratch scratch;
    std::vector<Image> pictures;
    for (const char* options :
         {"", "--weather overcast", "--weather rain", "--weather fog", "--quality high",
          "--hour 22 --quality high", "--style nordic", "--render-scale 0.5"}) {
        const Outcome outcome = malecon(fmt::format(
            "shot grid:2 --cars 0 --people 0 --seconds 0.1 --size 320x180 --json -o {} {} {}",
            scratch.path("a.png"), mentions(options, "quality") ? "" : "--quality low", options));
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        CHECK(outcome.number("render_scale") == (mentions(options, "scale") ? 0.5 : 1));
        const Image picture = Image::read(scratch.path("a.png"));
        CHECK(picture.width == 320);
        CHECK(picture.colour_count() > 100);
        for (const Image& other : pictures)
            CHECK_MESSAGE(picture.share_unlike(other) > 0.1, std::string(options));
        pictures.push_back(picture);
    }
    CHECK(malecon("shot --render-scale 0.4 -o " + scratch.path("a.png")).status == 2);
}

TEST_CASE("the render scale settles where frames keep up and comes back when they can") {
    constexpr double period = 1.0 / 60;
    ScaleGovernor governor;
    // Returns the scales of the last half of the frames.
    const auto run = [&](double periods_at_full_size) {
        std::set<float> scales;
        for (int frame = 0; frame < 2000; ++frame) {
            const double stall = frame % 50 == 0 ? 5 : 1;
            const double pixels = governor.scale() * governor.scale();
            governor.record(period * stall * periods_at_full_size * (0.2 + 0.8 * pixels), period);
            if (frame >= 1000) scales.insert(governor.scale());
        }
        return scales;
    };
    CHECK(run(0.7) == std::set{1.0f});
    const std::set<float> settled = run(1.5);
    REQUIRE(settled.size() == 1);
    CHECK(*settled.begin() <= 0.76f);  // at which a frame just fits
    CHECK(*settled.begin() >= 0.65f);
    CHECK(run(9) == std::set{ScaleGovernor::least_scale});
    CHECK(run(0.7) == std::set{1.0f});
}

TEST_CASE("words in other scripts are set in their own letters") {
    const Window window = Window::offscreen();
    Typesetter typesetter;
    const auto width_of = [&](const std::string& text) {
        return typesetter.print(text, {.pixels = 40}).size.x;
    };
    // Thai's vowels and tones stand on their consonant, and Arabic's letters join. A font's boxes
    // for missing letters would each take room of their own.
    CHECK(width_of("ที่") == doctest::Approx(width_of("ท")).epsilon(0.1));
    CHECK(width_of("ببببب") < 3 * width_of("ب"));
    CHECK(width_of("<b>x</b>") > 4 * width_of("x"));
    CHECK(typesetter.print(std::string(5000, 'x'), {.pixels = 40}).size.x <= 1030);
}

}  // namespace
}  // namespace malecon
