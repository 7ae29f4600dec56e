#include "cli/progress_bar.hpp"
#include "drive.hpp"
#include "palette.hpp"
#include "suites.hpp"
#include "trial.hpp"
#include "venue.hpp"

namespace malecon {

void bench_endurance(const Options& options, Results& results) {
    constexpr int parts = 8;
    const City city = open_city(options);
    Options riding = options;
    riding.tour = TourKind::glide;  // which no queue holds up
    riding.mirrors = true;
    Drive drive(city, riding);
    drive.warm_up();

    Table table{"A long drive", {"hours", "km", "tick_ms", "p99_ms", "awake", "memory_mb"}};
    BarChart chart{table.title, {"Tick (ms)", "Memory (MB)"}};
    ProgressBar progress("Driving");
    const Tick ticks = std::max(ticks_in(options.seconds.value_or(8 * 3600)) / parts, Tick{1});
    for (int part = 1; part <= parts; ++part) {
        Tally tick_ms;
        Tally awake;
        double metres = 0;
        for (Tick i = 0; i < ticks; ++i) {
            drive.tick({});
            tick_ms.add(drive.run().last_step_ms());
            awake.add(static_cast<double>(drive.frame().awake));
            metres += drive.moment().car.speed * tick_seconds;
        }
        const double hours = to_seconds(part * ticks) / 3600;
        const double megabytes = resident_megabytes();
        table.rows.push_back({hours, metres / 1000, tick_ms.mean(), tick_ms.percentile(0.99),
                              awake.mean(), megabytes});
        chart.rows.push_back({rounded(hours) + " h",
                              colours::accent,
                              {{tick_ms.mean(), tick_ms.mean(), tick_ms.mean()},
                               {megabytes, megabytes, megabytes}}});
        progress(static_cast<float>(part) / parts);
    }
    results.add("endurance", table);
    results.plot("endurance", chart);
}

}  // namespace malecon
