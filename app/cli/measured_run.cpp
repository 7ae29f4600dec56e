#include "measured_run.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include "findings.hpp"
#include "names.hpp"
#include "pilot.hpp"
#include "trace.hpp"
#include "venue.hpp"

namespace malecon {
namespace {

constexpr Tick census_interval = 10;  // between counts of the hidden buildings, which are slow

Settings settings_for(const City& city, const Options& options) {
    Settings settings = options.settings;
    settings.least_size = options.detail / static_cast<float>(options.size.y);
    settings.cars = options.cars.value_or(default_fleet_size(city));
    return settings;
}

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace

Tick ticks_in(double seconds) { return static_cast<Tick>(std::lround(seconds * ticks_per_second)); }

MeasuredRun::MeasuredRun(const City& city, const Options& options)
    : simulation_(city, settings_for(city, options), options.seed, options.range),
      warmup_(ticks_in(options.warmup.value_or(0))),
      scenario_(options.scenario) {
    if (scenario_) director_.emplace(city, *scenario_);
    if (scenario_ || !options.log.empty() || !options.recording.empty()) examiner_.emplace(city);
    if (!options.trace.empty()) trace_.emplace(options.trace);
    if (!options.log.empty()) log_.emplace(city, options.log);
    if (!options.record.empty()) recorder_.emplace(options.record, header_for(city, options));
    if (const std::size_t most = simulation_.fleet().capacity(); simulation_.settings().cars > most)
        fmt::print(stderr,
                   "malecon: warning: These roads take only {} cars that keep apart. With "
                   "--drivers thesis they take any number.\n",
                   most);
}

const Frame& MeasuredRun::tick(const Moment& moment) {
    const Stopwatch stopwatch;
    Settings cued = simulation_.settings();
    if (director_) director_->direct(moment, simulation_.fleet(), cued);
    const Frame& frame = simulation_.tick(
        moment.views, moment.player(), director_ ? director_->vehicles() : std::span<const Car>());
    last_step_ms_ = (stopwatch.seconds() - frame.pvs_wait_seconds) * 1000;
    pvs_wait_ms_ += frame.pvs_wait_seconds * 1000;
    if (recorder_) recorder_->add(simulation_.settings(), moment, frame);
    if (frame.tick > warmup_) measure(frame);
    if (frame.tick > warmup_ && examiner_) examine(moment, frame);
    simulation_.change(cued);  // between ticks, as a user's change is, so that it replays the same
    return frame;
}

void MeasuredRun::measure(const Frame& frame) {
    if (ticks_measured() % census_interval == 0)
        if (const std::optional<float> share = simulation_.buildings_hidden())
            buildings_hidden_.add(*share);
    step_ms_.add(last_step_ms_);
    awake_.add(static_cast<double>(frame.awake));
    drawn_.add(static_cast<double>(frame.cars.size()));
    objects_.add(static_cast<double>(frame.objects.size()));
    longest_wait_ = std::max(longest_wait_, frame.longest_wait);
    relocations_ += frame.relocated;
    if (trace_) trace_->write(trace_line(frame));
}

void MeasuredRun::examine(const Moment& moment, const Frame& frame) {
    const Examiner::Reading& reading = examiner_->watch(
        moment, frame, director_ ? director_->hazards() : std::span<const Hazard>());
    if (log_) log_->add(frame.tick, moment, reading);
}

Report MeasuredRun::findings() const {
    return examiner_ ? findings_of(examiner_->summary(), director()) : Report();
}

Report MeasuredRun::finish() {
    if (trace_) trace_->flush();
    if (log_) log_->flush();
    if (recorder_) recorder_->finish();
    Report report;
    report.add("algorithm", "Algorithm",
               name_in(algorithm_names, simulation_.settings().algorithm));
    report.add("ticks", "Ticks measured", std::uint64_t{ticks_measured()});
    report.add("cars", "Cars", simulation_.fleet().size());
    report.add("step_ms/mean", "Tick, mean (ms)", step_ms_.mean());
    report.add("step_ms/p99", "Tick, 99th percentile (ms)", step_ms_.percentile(0.99));
    report.add("step_ms/max", "Tick, longest (ms)", step_ms_.most());
    report.add("pvs_wait_ms", "Wait for the PVS, in all (ms)", pvs_wait_ms_);
    report.add("mean_awake", "Cars awake, mean", awake_.mean());
    report.add("mean_drawn", "Cars drawn, mean", drawn_.mean());
    report.add("mean_objects", "Objects drawn, mean", objects_.mean());
    report.add("relocations", "Relocations", relocations_);
    report.add("buildings_hidden", "Share of buildings hidden", buildings_hidden_.mean());
    report.add("longest_wait_s", "Longest standstill (s)", double{to_seconds(longest_wait_)});
    report.add("peak_mb", "Peak memory (MB)", peak_megabytes());
    report.add("state_hash", "State hash",
               fmt::format("{:016x}", simulation_.fleet().state_hash()));
    report.add(findings());
    return report;
}

void take_tour(MeasuredRun& run, const City& city, const Options& options,
               const std::function<void(const Frame&)>& watch) {
    const Tick ticks = ticks_in(options.seconds.value_or(default_seconds));
    Options guided = options;
    guided.tour = options.tour.value_or(TourKind::glide);
    Pilot pilot(city, guided);
    const Seat seat(options);
    while (run.is_warming_up() || run.ticks_measured() < ticks) watch(run.tick(pilot.next(seat)));
}

}  // namespace malecon
