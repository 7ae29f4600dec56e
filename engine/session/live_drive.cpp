#include "live_drive.hpp"

#include "stage_parts.hpp"

namespace malecon {
namespace {

PlayerDriver driver_at_start(const Stage& stage, std::uint64_t seed) {
    const std::optional<Scenario>& scenario = stage.parts().scenario;
    if (!scenario) return {stage.city(), seed, stage.city().start, 0};
    return {stage.city(), seed, scenario->start, scenario->start_speed};
}

}  // namespace

LiveDrive::LiveDrive(const Stage& stage, const SessionOptions& options)
    : run(stage, options), driver(driver_at_start(stage, options.seed)) {
    if (options.tour) driver.take_tour(*options.tour, options.seat.lens, options.tour_start);
    if (options.autopilot) toggle_autopilot();
}

void LiveDrive::advance(TickRecord& record, const Seat& seat, const Input& input) {
    const Tick now = record.frame.tick;
    if (is_frozen && now > 0) {
        record.driver.car.speed = record.driver.impact = 0;
    } else {
        record.driver = driver.next(seat, input, record.frame.near_player, now);
        if (const Director* director = run.director())
            if (const std::optional<View> view = director->camera_at(now + 1, seat.lens)) {
                record.driver.views = {*view};
                record.driver.is_in_cockpit = false;
            }
    }
    run.tick(record);
}

void LiveDrive::toggle_autopilot() {
    const Director* director = run.director();
    driver.toggle_autopilot(director != nullptr ? director->route().roads_left()
                                                : std::vector<RoadId>());
}

}  // namespace malecon
