#include "trial.hpp"

#include <malloc.h>
#include <unistd.h>
#include <malecon/engine/audit.hpp>

namespace malecon {

Spread spread_of(const Samples& samples) {
    return {samples.mean(), samples.percentile(0), samples.percentile(1)};
}

Trial::Trial(const City& city, const Options& options, Count count) {
    constexpr std::size_t part_count = 5;
    const double held_before = resident_megabytes();
    MeasuredRun run(city, options);
    Samples ticks;
    Samples awake_cars;
    Samples seen_cars;
    take_tour(run, city, options, [&](const Frame& frame) {
        if (run.ticks_measured() == 0) return;
        ticks.add(run.last_step_ms());
        awake_cars.add(static_cast<double>(frame.awake));
        if (count == Count::cost) return;
        seen_cars.add(static_cast<double>(std::ranges::count_if(frame.cars, [&](const Car& car) {
            return is_in_sight(city, frame.views, car.pose, car.look);
        })));
    });
    tick_ms = spread_of(ticks.means_of_parts(part_count));
    p99_ms = ticks.percentile(0.99);
    awake = awake_cars.mean();
    in_sight = seen_cars.mean();
    megabytes = resident_megabytes() - held_before;
}

double resident_megabytes() {
    malloc_trim(0);
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

}  // namespace malecon
