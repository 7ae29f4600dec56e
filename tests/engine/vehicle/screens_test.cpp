#include <doctest/doctest.h>
#include <glm/trigonometric.hpp>

#include "vehicle/cameras.hpp"

namespace malecon {
namespace {

using doctest::Approx;

/// Degrees to the left of the outer and the inner edge of a screen, by its view.
glm::vec2 edges_of(const DriverState& state, std::size_t screen) {
    const View& view = state.views.at(screen);
    const glm::vec2 across = state.layout.part_of(screen) * std::tan(view.fov_y / 2) * view.aspect;
    return glm::degrees(std::atan2(view.forward.y, view.forward.x) - glm::atan(across));
}

DriverState seated_before(const Screens& screens) {
    DriverState state;
    set_views(state, {.forward = {1, 0, 0}, .aspect = 6},
              {.has_mirrors = true, .screens = screens});
    return state;
}

TEST_CASE("three screens show the angles that they fill") {
    // Pictures 1 m by 0.5 m at 1 m, in a flat row with 0.2 m between them: their edges are 0.5, 0.7
    // and 1.7 m out.
    const DriverState flat = seated_before({3, 1, 1, 0.2f, 0});
    CHECK(flat.views.size() == 6);
    CHECK(glm::degrees(flat.views[0].fov_y) == Approx(28.0725));
    CHECK(edges_of(flat, 0).x == Approx(26.565));
    CHECK(edges_of(flat, 1).y == Approx(34.992));
    CHECK(edges_of(flat, 1).x == Approx(59.534));
    CHECK(edges_of(flat, 2).y == Approx(-59.534));

    // Three sides of a box 1 m wide, with the eye in its middle.
    const DriverState box = seated_before({3, 1, 0.5f, 0});
    CHECK(edges_of(box, 0).x == Approx(45));
    CHECK(edges_of(box, 1).y == Approx(45));
    CHECK(edges_of(box, 1).x == Approx(135));
}

}  // namespace
}  // namespace malecon
