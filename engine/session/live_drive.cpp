#include "live_drive.hpp"

#include "stage_parts.hpp"

namespace malecon {
namespace {

/// Metres a second.
float simulated_pace_of(const Stage& stage, const SimulatedDriver& driver) {
    const std::optional<Scenario>& scenario = stage.parts().scenario;
    return driver.pace.value_or(scenario ? scenario->pace : Scenario().pace);
}

RoadState roads_in(Weather weather, RoadState roads) {
    return weather == Weather::rain && roads == RoadState::dry ? RoadState::wet : roads;
}

PlayerDriver driver_at_start(const Stage& stage, const SessionOptions& options) {
    const std::optional<Scenario>& scenario = stage.parts().scenario;
    float speed = scenario ? scenario->start_speed : 0;
    if (speed > 0 && options.simulated) speed = simulated_pace_of(stage, *options.simulated);
    return {stage.city(),
            options.seed,
            options.start.value_or(scenario ? scenario->start : stage.city().start),
            speed,
            car_named(options.car),
            roads_in(options.settings.weather, options.roads)};
}

}  // namespace

LiveDrive::LiveDrive(const Stage& stage, const SessionOptions& options)
    : run(stage, options), driver(driver_at_start(stage, options)), roads_(options.roads) {
    if (options.tour) driver.take_tour(*options.tour, options.seat.lens, options.tour_start);
    if (options.autopilot || options.simulated) driver.toggle_autopilot();
    if (options.simulated)
        stand_in_.emplace(simulated_pace_of(stage, *options.simulated), options.simulated->reaction,
                          options.autopilot);
}

void LiveDrive::advance(TickRecord& record, Seat seat, Input input) {
    const Weather weather = run.simulation().settings().weather;
    seat.lens.range = run.director() != nullptr ? run.director()->range_for(seat.lens.range)
                                                : range_in(weather, seat.lens.range);
    driver.set_roads(roads_in(weather, roads_));
    if (is_frozen && record.frame.tick > 0) {
        record.driver.car.speed = record.driver.impact = 0;
        record.driver.presses_button = false;
        record.driver.struck.clear();
    } else {
        if (stand_in_) input = {.presses_button = stand_in_->react(record, driver)};
        move_driver(record, seat, input);
    }
    run.tick(record);
}

void LiveDrive::move_driver(TickRecord& record, const Seat& seat, const Input& input) {
    constexpr float giving_up = 3;  // metres a second squared, when nobody has taken over in time
    std::optional<Guidance> guidance =
        run.guidance(Autopilot::aim_distance(record.driver.car.speed));
    if (guidance && record.directions.take_over == 0)
        guidance->acceleration = std::min(guidance->acceleration, -giving_up);
    record.driver = driver.next(
        seat, input,
        {record.frame.near_player, run.simulation().settings().drivers == Drivers::thesis},
        guidance);
    if (stand_in_) stand_in_->sign(record.driver);
    if (const Director* director = run.director())
        if (const std::optional<View> view =
                director->camera_at(record.frame.tick + 1, seat.lens)) {
            set_views(record.driver, *view, {.lens = seat.lens, .screens = seat.screens});
            record.driver.is_in_cockpit = false;
        }
}

}  // namespace malecon
