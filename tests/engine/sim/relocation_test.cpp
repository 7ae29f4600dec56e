// How many cars relocation shows, and how they move.
#include <doctest/doctest.h>

#include "sight/sight_lines.hpp"
#include "sim/simulation.hpp"
#include "support/scenes.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

/// Means over a few glides of the cars in sight.
struct Streetscape {
    Streetscape(const City& city, const Settings& settings) {
        constexpr std::uint64_t glides = 3;
        constexpr Tick looks = 80;
        float speeds = 0;
        for (std::uint64_t seed = 1; seed <= glides; ++seed) {
            Simulation simulation(city, settings, seed);
            Tour tour(city, TourKind::glide, seed);
            for (Tick i = 1; i <= looks * ticks_per_second; ++i) {
                const Frame& frame = simulation.tick(std::array{tour.next()});
                if (i % ticks_per_second != 0) continue;
                drawn += static_cast<float>(frame.cars.size()) / (glides * looks);
                for (const Car& car : frame.cars)
                    if (is_in_sight(city, frame.views, car.pose, car.look)) {
                        in_sight += 1.0f / (glides * looks);
                        speeds += car.speed / (glides * looks);
                    }
            }
        }
        speed = speeds / in_sight;
    }

    float drawn = 0;
    float in_sight = 0;
    float speed = 0;
};

TEST_CASE("relocation shows more cars the higher its density and they keep moving") {
    const City city = build_city(built_in_city("grid:14").value());
    const auto at_density = [&](float density) {
        return Streetscape(city, {.cars = 150, .relocation = {.density = density}});
    };
    const Streetscape plain(city, {.algorithm = basic, .cars = 150});
    const Streetscape quiet = at_density(5);
    const Streetscape normal = at_density(RelocationSettings().density);
    CHECK(quiet.in_sight > plain.in_sight);
    CHECK(normal.in_sight > 1.5f * quiet.in_sight);
    CHECK(normal.in_sight > 3 * plain.in_sight);
    CHECK(normal.speed > 0.75f * plain.speed);
    CHECK(at_density(45).in_sight > normal.in_sight);
    CHECK(normal.drawn < 1.5f * normal.in_sight);
}

TEST_CASE("relocation keeps five of forty cars in sight") {
    const City city = build_city(built_in_city("grid:14").value());
    CHECK(Streetscape(city, {.cars = 40}).in_sight > 5);
}

}  // namespace
}  // namespace malecon
