#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <malecon/engine/audit.hpp>
#include <malecon/engine/baking.hpp>

#include <mutex>

#include "commands.hpp"
#include "measured_run.hpp"
#include "progress_bar.hpp"
#include "venue.hpp"

namespace malecon {
namespace {

constexpr std::size_t cells_audited = 100;
constexpr int lines_per_cell = 20'000;
constexpr int found_a_fault = 3;  // the exit status

PvsAudit audit_pvs(const City& city, const Options& options) {
    const std::vector<Cell> cells = road_cells(city);
    ProgressBar progress("Sight lines");
    PvsAudit total;
    std::size_t done = 0;
    std::mutex mutex;
    tbb::parallel_for(std::size_t{0}, cells_audited, [&](std::size_t i) {
        Random random(options.seed, i);
        const Cell cell = random.one_of(cells);
        const PvsAudit audit =
            audit_cell(city, cell, pvs_cell(city, cell, options.settings.pvs_method, options.range),
                       options.range, lines_per_cell, random);
        const std::scoped_lock lock(mutex);
        total += audit;
        progress(static_cast<float>(++done) / cells_audited);
    });
    return total;
}

double share_of(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

Report verify(const Options& options) {
    const City city = open_city(options);
    const PvsAudit pvs = audit_pvs(city, options);

    MeasuredRun run(city, options);
    DriveAudit audit(city);
    take_tour(run, city, options,
              [&](const Frame& frame) { audit.watch(run.simulation().fleet(), frame); });
    run.finish();
    const DriveAudit::Tally& cars = audit.tally();
    const std::size_t ticks = run.simulation().fleet().now();

    Report report;
    report.add("pvs/sight_lines", "Sight lines cast", pvs.sight_lines);
    report.add("pvs/wrongly_hidden", "  that reach what the PVS hides", pvs.wrongly_hidden);
    report.add("pvs/buildings_hidden", "Share of buildings hidden",
               share_of(pvs.buildings_in_range - pvs.buildings_kept, pvs.buildings_in_range));
    report.add("pvs/limit", "  that no line reaches",
               share_of(pvs.buildings_in_range - pvs.buildings_reached, pvs.buildings_in_range));
    report.add("pvs/needless", "Share of those kept, needlessly",
               share_of(pvs.buildings_kept - std::min(pvs.buildings_reached, pvs.buildings_kept),
                        pvs.buildings_kept));
    report.add("drive/ticks", "Ticks watched", ticks);
    report.add("drive/wrongly_hidden", "Cars in sight but not drawn", cars.wrongly_hidden);
    report.add("drive/popped", "Cars that popped", cars.popped);
    report.add("drive/mean_in_sight", "Cars in sight, mean", share_of(cars.in_sight, ticks));
    report.add("drive/mean_drawn", "Cars drawn, mean", share_of(cars.drawn, ticks));
    report.add("drive/needless", "Share of those drawn, needlessly",
               share_of(cars.drawn - (cars.in_sight - cars.wrongly_hidden), cars.drawn));

    const std::size_t faults = pvs.wrongly_hidden + cars.wrongly_hidden + cars.popped;
    report.add("wrongly_hidden", "Faults (must be none)", faults);
    if (faults > 0) report.exit_status = found_a_fault;
    if (cars.in_sight == 0)
        fmt::print(stderr,
                   "malecon: warning: No car came into sight. Give more --cars or --seconds.\n");
    return report;
}

}  // namespace malecon
