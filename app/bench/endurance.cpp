#include "render/palette.hpp"
#include "suites.hpp"
#include "text/findings.hpp"
#include "text/progress_bar.hpp"
#include "trial.hpp"

namespace malecon {

void bench_endurance(const BenchOptions& options, Results& results) {
    constexpr int parts = 8;
    const Stage stage(options.city);
    print_warnings(stage.warnings());
    SessionOptions riding = options.for_a_glide(stage);
    riding.tour.reset();
    riding.autopilot = true;
    riding.seat.has_mirrors = true;
    Session session(stage, riding);
    while (session.ticks_measured() == 0) session.tick();

    Table table{"A long drive", {"hours", "km", "tick_ms", "p99_ms", "awake", "memory_mb"}};
    BarChart chart{table.title, {"Tick (ms)", "Memory (MB)"}};
    ProgressBar progress("Driving");
    const Tick ticks = std::max(options.ticks.value_or(to_ticks(8 * 3600)) / parts, Tick{1});
    for (int part = 1; part <= parts; ++part) {
        Tally tick_ms;
        Tally awake;
        double metres = 0;
        for (Tick i = 0; i < ticks; ++i) {
            const Frame& frame = session.tick();
            tick_ms.add(frame.step_seconds * 1000);
            awake.add(static_cast<double>(frame.awake));
            metres += session.driver().car.speed * tick_seconds;
        }
        const double hours = to_seconds(part * ticks) / 3600;
        const double megabytes = os::resident_megabytes();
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
