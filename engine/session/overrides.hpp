// What a user has asked for outright, which has the last word over a scenario's own choices.
#pragma once

#include <malecon/session/stage.hpp>

namespace malecon {

struct Overrides {
    std::optional<Algorithm> algorithm;
    std::optional<Drivers> drivers;
    std::optional<std::uint32_t> cars;
    std::optional<std::uint32_t> people;
    std::optional<Weather> weather;
    std::optional<bool> car_occlusion;
    std::optional<Culling> culling;
    std::optional<float> least_size;
    std::optional<PvsMethod> pvs_method;
    std::optional<TbvHome> tbv_home;
    std::optional<int> cars_per_point;
    std::optional<float> relocation_interval;
    std::optional<float> density;

    std::optional<std::uint64_t> seed;
    std::optional<float> range;
    std::optional<float> aspect;
    std::optional<bool> is_in_cockpit;
    std::optional<bool> has_mirrors;
    std::optional<float> hour;
    std::optional<bool> autopilot;
    std::optional<std::string> car;
    std::optional<RoadState> roads;
    std::optional<TourKind> tour;
    std::optional<Tick> warmup;
    std::optional<Screens> screens;
    std::optional<SimulatedDriver> simulated;
    std::optional<bool> has_detection_task;
    std::optional<bool> simulates;  // a replay
    std::optional<bool> is_from_above;
    SessionFiles files;

    SessionOptions over(SessionOptions options) const;
    /// Over the stage's own options. Unlike an embedder, a user finds people in a city unasked.
    SessionOptions on(const Stage& stage, SessionOptions base = {}) const;
};

/// To the nearest.
inline Tick ticks_in(double seconds) {
    return static_cast<Tick>(std::lround(seconds * ticks_per_second));
}

}  // namespace malecon
