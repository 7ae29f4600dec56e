#include <doctest/doctest.h>
#include <malecon/culling/ground_frustum.hpp>

#include "support/scenes.hpp"

namespace malecon {
namespace {

const Rect test_ground = Rect::around({}, 500);

bool both_keep(const View& view, glm::vec3 point) {
    const Rect under = Rect::around(point, 0);
    return Frustum(view).may_see({under, point.z, point.z}) && GroundFrustum(view).may_see(under);
}

TEST_CASE("both frustums keep all that a view shows however it pitches") {
    Random random(1);
    int culled = 0;
    for (int i = 0; i < 5000; ++i) {
        const View view = random_view(random, test_ground);
        REQUIRE(both_keep(view, point_in(view, random)));
        culled += GroundFrustum(view).may_see(Rect::around(random_view(random, test_ground).eye, 5))
                      ? 0
                      : 1;
    }
    CHECK(culled > 4000);
}

TEST_CASE("frustums cover every view that a renderer may blend") {
    Random random(2);
    int blended = 0;
    for (int i = 0; i < 5000; ++i) {
        const View now = random_view(random, test_ground);
        View before = now;
        before.eye += random_view(random, test_ground).forward * random.between(0.5f, 1.1f);
        before.forward =
            glm::normalize(now.forward + random_view(random, test_ground).forward * 0.04f);
        if (!can_blend(before, now) || std::abs(now.forward.z) > 0.5f) continue;
        ++blended;
        REQUIRE(both_keep(now, point_in(blend(before, now, random.unit()), random)));
    }
    CHECK(blended > 1000);
}

TEST_CASE("a frustum leaves out what is behind or beside or out of range") {
    const View view;
    CHECK(both_keep(view, {599, 0, 0}));
    for (const glm::vec3 point : {glm::vec3(-10, 0, 0), {50, 100, 0}, {610, 0, 0}}) {
        CHECK_FALSE(Frustum(view).may_see({Rect::around(point, 1), 0, 1}));
        CHECK_FALSE(GroundFrustum(view).may_see(Rect::around(point, 1)));
    }
}

}  // namespace
}  // namespace malecon
