#include "live_drive.hpp"

#include "stage_parts.hpp"

namespace malecon {
namespace {

PlayerDriver driver_at_start(const Stage& stage, const SessionOptions& options) {
    const std::optional<Scenario>& scenario = stage.parts().scenario;
    const bool is_wetted =
        options.settings.weather == Weather::rain && options.roads == RoadState::dry;
    return {stage.city(),
            options.seed,
            scenario ? scenario->start : stage.city().start,
            scenario ? scenario->start_speed : 0,
            car_named(options.car),
            is_wetted ? RoadState::wet : options.roads};
}

}  // namespace

LiveDrive::LiveDrive(const Stage& stage, const SessionOptions& options)
    : run(stage, options), driver(driver_at_start(stage, options)) {
    if (options.tour) driver.take_tour(*options.tour, options.seat.lens, options.tour_start);
    if (options.autopilot) driver.toggle_autopilot();
}

void LiveDrive::advance(TickRecord& record, const Seat& seat, const Input& input) {
    const Tick now = record.frame.tick;
    if (is_frozen && now > 0) {
        record.driver.car.speed = record.driver.impact = 0;
        record.driver.struck.clear();
    } else {
        record.driver = driver.next(
            seat, input,
            {record.frame.near_player, run.simulation().settings().drivers == Drivers::thesis},
            run.guidance(Autopilot::aim_distance(record.driver.car.speed)));
        if (const Director* director = run.director())
            if (const std::optional<View> view = director->camera_at(now + 1, seat.lens)) {
                record.driver.views = {*view};
                record.driver.is_in_cockpit = false;
            }
    }
    run.tick(record);
}

}  // namespace malecon
