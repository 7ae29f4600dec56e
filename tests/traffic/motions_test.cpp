// The loop that moves every awake car, against Treiber, Hennecke and Helbing's own figures.
#include "idm/motions.hpp"

#include <doctest/doctest.h>
#include <malecon/traffic/clock.hpp>

namespace malecon {
namespace {

constexpr float desired = 120 / 3.6f;

/// At rest on an empty road, with the paper's parameters.
Motions lone_car() {
    Motions car;
    car.grow();
    for (const auto& [column, value] : {std::pair{Motions::speed, 0.0f},
                                        {Motions::gap, 1e6f},
                                        {Motions::room, 1e6f},
                                        {Motions::bend_speed, 100.0f},
                                        {Motions::desired_speed, desired},
                                        {Motions::headway, 1.6f},
                                        {Motions::pull, 0.73f},
                                        {Motions::braking, 1.67f}})
        car(0, column) = value;
    return car;
}

TEST_CASE("on a free road the IDM accelerates as published") {
    Motions car = lone_car();
    Tick ticks = 0;
    for (; car(0, Motions::speed) < 100 / 3.6f; ++ticks) {
        const double share = car(0, Motions::speed) / desired;
        car.advance(0, 1);
        REQUIRE(car(0, Motions::acceleration) ==
                doctest::Approx(0.73 * (1 - std::pow(share, 4))).epsilon(0.001));
    }
    // The integral of that law: v0 / 2a * (artanh(v / v0) + arctan(v / v0)).
    CHECK(to_seconds(ticks) == doctest::Approx(43.23).epsilon(0.002));
}

TEST_CASE("behind a steady leader the IDM settles at its equilibrium gap") {
    // (s0 + vT) / sqrt(1 - (v / v0)^4)
    for (const auto& [speed, gap] : {std::pair{2.0f, 5.2}, {10.0f, 18.073}, {25.0f, 50.798}}) {
        Motions car = lone_car();
        car(0, Motions::gap) = 80;
        car(0, Motions::leader_speed) = speed;
        for (Tick i = 0; i < to_ticks(400); ++i) car.advance(0, 1);
        CHECK(car(0, Motions::gap) == doctest::Approx(gap).epsilon(0.02));
    }
}

TEST_CASE("no car passes the place where it must stop however late it learns of it") {
    Motions car = lone_car();
    car(0, Motions::along) = 0;
    car(0, Motions::speed) = 30;
    car(0, Motions::room) = 10;
    for (Tick i = 0; i < to_ticks(5); ++i) car.advance(0, 1);
    CHECK(car(0, Motions::along) == doctest::Approx(10).epsilon(0.001));
}

}  // namespace
}  // namespace malecon
