#include "overrides.hpp"

#include "city/city.hpp"

namespace malecon {

SessionOptions Overrides::over(SessionOptions options) const {
    const auto set = [](auto& option, const auto& value) {
        if (value) option = *value;
    };
    Settings& settings = options.settings;
    set(settings.algorithm, algorithm);
    set(settings.drivers, drivers);
    set(settings.cars, cars);
    set(settings.people, people);
    set(settings.weather, weather);
    set(settings.car_occlusion, car_occlusion);
    set(settings.culling, culling);
    set(settings.least_size, least_size);
    set(settings.pvs_method, pvs_method);
    set(settings.tbv.home, tbv_home);
    set(settings.relocation.cars_per_point, cars_per_point);
    set(settings.relocation.interval, relocation_interval);
    set(settings.relocation.density, density);

    set(options.seed, seed);
    set(options.seat.lens.range, range);
    set(options.seat.lens.aspect, aspect);
    set(options.seat.is_in_cockpit, is_in_cockpit);
    set(options.seat.has_mirrors, has_mirrors);
    set(options.hour, hour);
    set(options.autopilot, autopilot);
    set(options.car, car);
    set(options.roads, roads);
    if (tour) options.tour = tour;
    if (screens) options.seat.screens = screens;
    if (simulated) options.simulated = simulated;
    set(options.has_detection_task, has_detection_task);
    set(options.warmup, warmup);
    options.files = files;

    using Camera = ReplayOptions::Camera;
    options.replay.algorithm = algorithm;
    options.replay.culling = culling;
    set(options.replay.simulates, simulates);
    if (is_in_cockpit) options.replay.camera = *is_in_cockpit ? Camera::cockpit : Camera::chase;
    if (is_from_above.value_or(false)) options.replay.camera = Camera::above;
    return options;
}

SessionOptions Overrides::on(const Stage& stage, SessionOptions base) const {
    base.settings.people = default_crowd_size(stage.city());
    return over(stage.options(std::move(base)));  // a scenario or a recording has its own
}

}  // namespace malecon
