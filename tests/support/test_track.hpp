#pragma once

#include "scenario/measures/examiner.hpp"
#include "scenes.hpp"

namespace malecon {

constexpr Look sedan{1, 0};  // 4.4 m long; the player's saloon is 5.1 m

/// A player who is put wherever a test says, on the straight east from the origin.
struct TestTrack {
    static City street_with_lights() {
        RoadSketch sketch;
        sketch.add_grid(2, 400);
        sketch.plan.signals = {{400, 0}};
        for (Road& road : sketch.plan.roads) {
            road.speed_limit = 15;
            road.name = "High Street";
        }
        CityPlan plan;
        plan.roads = sketch.plan;
        return build_city(std::move(plan));
    }

    Car car_at(float x, float speed, Look look = Look(), float left = 0) const {
        return {CarId{7}, {{x, lane_y + left, 0}, 0}, speed, look};
    }

    const Measures& watch(const Car& car, std::span<const Hazard> hazards = {}) {
        driver.car = car;
        frame.views = {{.eye = car.pose.position + glm::vec3(0, 0, 1.2f), .forward = {1, 0, 0}}};
        driver.views = frame.views;
        ++frame.tick;
        const Measures& measures = examiner.watch(driver, frame, hazards);
        summary.add(frame.tick, car.speed, measures);
        return measures;
    }
    std::size_t count(DriverEvent event) const { return summary.count(event); }

    City city = street_with_lights();
    LaneId lane = nearest_lane(city, {{100, 0, 0}, 0}, LaneKind::with_traffic, 10)->lane;
    float lane_y = city.network.pose_at({lane, 0}).position.y;
    Examiner examiner{city};
    DriverState driver;
    Frame frame;
    Summary summary;
};

}  // namespace malecon
