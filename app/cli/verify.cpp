#include "commands.hpp"
#include "opening.hpp"
#include "sight/audit.hpp"
#include "sim/drive_audit.hpp"
#include "sim/simulation.hpp"
#include "text/findings.hpp"
#include "text/progress_bar.hpp"

namespace malecon {
namespace {

constexpr int found_a_fault = 3;  // the exit status

double share_of(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

Report verify(const Request& request) {
    const Stage stage = open_stage(request);
    const SessionOptions options = unattended_options(stage, request);
    const PvsAudit pvs =
        audit_roads(stage.city(), options.settings.pvs_method, options.seat.lens.range,
                    options.seed, ProgressBar("Sight lines"));

    Session session(stage, options);
    warn_of_crowding(session);
    DriveAudit audit(stage.city());
    std::array people{DriveAudit(stage.city()), DriveAudit(stage.city())};
    while (goes_on(session, request)) {
        const Frame& frame = session.tick();
        audit.watch(session.simulation()->fleet(), frame);
        for (std::size_t i = 0; const Fleet* kind : session.simulation()->people())
            people.at(i++).watch(*kind, frame);
    }
    session.finish();
    const DriveAudit::Tally& cars = audit.tally();
    const std::size_t ticks = session.frame().tick;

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

    const auto of_people = [&](std::size_t DriveAudit::Tally::*count) {
        return people[0].tally().*count + people[1].tally().*count;
    };
    const std::size_t missed = of_people(&DriveAudit::Tally::wrongly_hidden);
    const std::size_t popped = of_people(&DriveAudit::Tally::popped);
    report.add("people/wrongly_hidden", "People in sight but not drawn", missed);
    report.add("people/popped", "People who popped", popped);
    report.add("people/mean_in_sight", "People in sight, mean",
               share_of(of_people(&DriveAudit::Tally::in_sight), ticks));

    const std::size_t faults =
        pvs.wrongly_hidden + cars.wrongly_hidden + cars.popped + missed + popped;
    report.add("wrongly_hidden", "Faults (must be none)", faults);
    if (faults > 0) report.exit_status = found_a_fault;
    if (cars.in_sight == 0) warn("No car came into sight. Give more --cars or --seconds.");
    return report;
}

}  // namespace malecon
