// The shortcuts between the PVS and the list of cars to draw.
#include "sight/lookout.hpp"

#include <doctest/doctest.h>

#include "sight/sight.hpp"
#include "sight/sight_lines.hpp"
#include "support/scenes.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

TEST_CASE("a lookout hides no car that a ray can reach from between two views") {
    std::size_t hidden = 0;
    for (const CityPlan& plan : {random_town(2), random_town(6), random_hill_town(3)}) {
        const City city = build_city(plan);
        Occlusion occlusion(city, PvsMethod::fused, View().range);
        Lookout lookout(city, occlusion);
        Tour tour(city, TourKind::spin, 1);
        Random random(1);
        View before = tour.next();
        for (int i = 0; i < 600; ++i) {
            const View now = tour.next();
            const GroundFrustum frustum(now);
            occlusion.follow({&before, 1}, {&now, 1});
            for (int tries = 0; tries < 40; ++tries) {
                const Car car{.pose = city.network.pose_at(city.network.random_place(random)),
                              .look = random_look(random, true)};
                const Rect spot = Rect::around(car.pose.position, 0);
                if (!occlusion.is_known() || !frustum.may_see(spot) ||
                    !occlusion.ground().touches(PatchRect::fine(city.grid, spot)) ||
                    !lookout.hides(car, {{&before, 1}, {&now, 1}, {&frustum, 1}}))
                    continue;
                ++hidden;
                REQUIRE_FALSE(is_in_sight(city, std::array{blend(before, now, random.unit())},
                                          car.pose, car.look));
            }
            before = now;
        }
    }
    CHECK(hidden > 200);  // of those that the PVS keeps
}

TEST_CASE("a sweep that is kept for several ticks holds all that a fresh one would") {
    const City city = build_city(random_town(1));
    Sight sight(city.grid);
    Tour tour(city, TourKind::glide, 1);
    int sweeps = 0;
    for (Tick now = 1; now <= 1200; ++now) {
        const std::uint64_t edition = sight.visible().edition();
        sight.map(std::array{tour.next()}, now, nullptr);
        sweeps += sight.visible().edition() != edition ? 1 : 0;
        Random random(now);
        for (int i = 0; i < 50; ++i) {
            const Ring& corners = sight.frustums().front().corners();
            const Rect spot = Rect::around(
                glm::mix(random.one_of(corners), random.one_of(corners), random.unit()), 0);
            if (city.grid.bounds().overlaps(spot))
                REQUIRE(sight.visible().touches(PatchRect::fine(city.grid, spot)));
        }
    }
    CHECK(sweeps < 1200 / 5);
}

}  // namespace
}  // namespace malecon
