#include "trial.hpp"

#include <malecon/os/os.hpp>

#include "sight/sight_lines.hpp"
#include "suites.hpp"

namespace malecon {

Spread spread_of(const Samples& samples) {
    return {samples.mean(), samples.percentile(0), samples.percentile(1)};
}

SessionOptions BenchOptions::for_a_glide(const Stage& stage) const {
    SessionOptions options =
        stage.options({.seed = seed, .tour = TourKind::glide, .warmup = warmup.value_or(0)});
    options.settings.cars = cars.value_or(options.settings.cars);
    options.seat.lens.aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    return options;
}

Trial::Trial(const Stage& stage, const SessionOptions& options, Tick ticks, Count count) {
    constexpr Tick look_interval = 10;
    const double looks = std::ceil(static_cast<double>(ticks) / look_interval);
    stage.city().known_cells->clear();  // or earlier trials would spare it its waits
    const double held_before = os::resident_megabytes();
    Session session(stage, options);
    while (session.ticks_measured() < ticks) {
        const Frame& frame = session.tick();
        if (session.ticks_measured() == 0) continue;
        pvs_wait_ms += frame.pvs_wait_seconds * 1000 / ticks;
        if (count != Count::cars_in_sight || (session.ticks_measured() - 1) % look_interval != 0)
            continue;
        for (const Car& car : frame.cars)
            if (is_in_sight(stage.city(), frame.views, car.pose, car.look)) {
                in_sight += 1 / looks;
                speeds_in_sight += car.speed / looks;
            }
    }
    const SessionFigures figures = session.figures();
    tick_ms = figures.step_ms_mean;
    p99_ms = figures.step_ms_p99;
    awake = figures.mean_awake;
    drawn = figures.mean_drawn;
    megabytes = os::resident_megabytes() - held_before;
}

Trials::Trials(const Stage& stage, SessionOptions options, Tick ticks, std::size_t seeds,
               Trial::Count count) {
    for (; trials_.size() < seeds; ++options.seed)
        trials_.emplace_back(stage, options, ticks, count);
}

Spread Trials::of(double Trial::*figure) const {
    Samples samples;
    for (const Trial& trial : trials_) samples.add(trial.*figure);
    return spread_of(samples);
}

}  // namespace malecon
