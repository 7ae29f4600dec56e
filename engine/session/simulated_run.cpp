#include "simulated_run.hpp"

#include <bit>

#include "base/bytes.hpp"
#include "base/stopwatch.hpp"
#include "stage_parts.hpp"

namespace malecon {
namespace {

std::uint32_t checksum_of_cars(const Frame& frame) {
    std::uint64_t sum = 0;
    for (const Car& car : frame.cars)
        sum +=
            mix(index_of(car.id),
                std::bit_cast<std::uint64_t>(std::array{car.pose.position.x, car.pose.position.y}));
    return static_cast<std::uint32_t>(sum);
}

/// The longest that the driver will see to, but for cues that set the range.
float pvs_range_for(const std::optional<Scenario>& scenario, const SessionOptions& options) {
    const bool may_clear = scenario && std::ranges::any_of(scenario->cues, [](const Cue& cue) {
                               return cue.weather.has_value();
                           });
    return range_in(may_clear ? Weather::clear : options.settings.weather, options.seat.lens.range);
}

/// So that no participant meets the same stimuli twice.
std::uint64_t seed_of_stimuli(const SessionOptions& options) {
    std::uint64_t seed = options.seed;
    for (const auto& [name, text] : options.labels) seed = mix(seed, checksum_of(text));
    return seed;
}

}  // namespace

SimulatedRun::SimulatedRun(const Stage& stage, const SessionOptions& options)
    : city_(stage.city()),
      simulation_(stage.city(), options.settings, options.seed,
                  pvs_range_for(stage.parts().scenario, options)),
      warmup_(options.warmup),
      scenario_(stage.parts().scenario) {
    if (scenario_) {
        scenario_->seed = options.seed;
        scenario_->settings = options.settings;
        scenario_->hour = options.hour;
        scenario_->range = options.seat.lens.range;
        director_.emplace(stage.city(), *scenario_);
    }
    if (options.measures) examiner_.emplace(stage.city());
    if (options.has_detection_task) detection_task_.emplace(seed_of_stimuli(options));
}

void SimulatedRun::tick(TickRecord& record) {
    const Stopwatch stopwatch;
    const DriverState& driver = record.driver;
    Settings cued = simulation_.settings();
    const std::size_t actors_hit = director_ ? director_->direct(driver, simulation_, cued) : 0;
    guide(driver);
    for (const Car& car : driver.struck) simulation_.guests().wreck(car);
    const Frame& frame = simulation_.tick(driver.views, driver.player());
    if (director_) director_->find_hazards(simulation_);
    const double seconds = stopwatch.seconds() - frame.pvs_wait_seconds;

    record.settings = simulation_.settings();
    record.frame = frame;
    record.frame.people_hit += actors_hit;
    record.frame.step_seconds = seconds;
    record.checksum = checksum_of_cars(frame);
    if (director_) record.directions = director_->directions();
    if (examiner_ && frame.tick > warmup_)
        record.measures = examiner_->watch(
            driver, record.frame, director_ ? director_->hazards() : std::span<const Hazard>(),
            record.settings.weather);
    if (detection_task_ && frame.tick > warmup_) {
        if (detection_task_->advance(frame.tick - warmup_, driver.presses_button))
            record.measures.events.push_back(DriverEvent::stimulus);
        record.directions.has_stimulus = detection_task_->is_on();
    }
    simulation_.change(cued);  // between ticks, as a user's change is, so that it replays the same
}

void SimulatedRun::look_around(TickRecord& record) const {
    simulation_.find_cars_around(record.around);
    simulation_.find_people_around(record.people_around);
}

void SimulatedRun::guide(const DriverState& driver) {
    constexpr float farthest = 25;  // metres from a lane
    const bool is_simulated = driver.simulated_pace > 0;
    if (!driver.is_on_autopilot && !is_simulated) {
        if (simulation_.guests_if_any() != nullptr) simulation_.guests().drop_course(player_id);
        return;
    }
    Guests& guests = simulation_.guests();
    if (guests.has_course(player_id)) return;
    if (const std::optional<LanePlace> place =
            nearest_lane(city_, driver.car.pose, LaneKind::with_traffic, farthest))
        guests.enter(player_id, driver.car.look, *place, std::max(driver.car.speed, 0.0f),
                     {.goals = director_ ? director_->route().roads_left() : std::vector<RoadId>(),
                      .roams = !is_simulated,
                      .speed = is_simulated ? std::optional(driver.simulated_pace) : std::nullopt});
}

std::optional<Guidance> SimulatedRun::guidance(float metres) {
    if (simulation_.guests_if_any() == nullptr || !simulation_.guests().has_course(player_id))
        return std::nullopt;
    return simulation_.guests().guidance(player_id, metres);
}

}  // namespace malecon
