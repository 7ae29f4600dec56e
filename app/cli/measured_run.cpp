#include "measured_run.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <malecon/engine/cameras.hpp>

#include <numeric>

#include "names.hpp"
#include "trace.hpp"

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

double Samples::sum() const { return std::accumulate(values_.begin(), values_.end(), 0.0); }

double Samples::percentile(double share) const {
    if (values_.empty()) return 0;
    std::vector<float> sorted = values_;
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(
                      std::max(std::ceil(share * static_cast<double>(size())), 1.0)) -
                  1];
}

Samples Samples::means_of_parts(std::size_t count) const {
    count = std::min(count, size());
    Samples means;
    for (std::size_t i = 0; i < count; ++i) {
        const auto start_of = [&](std::size_t part) {
            return values_.begin() + static_cast<std::ptrdiff_t>(part * size() / count);
        };
        means.add(std::accumulate(start_of(i), start_of(i + 1), 0.0) /
                  static_cast<double>(start_of(i + 1) - start_of(i)));
    }
    return means;
}

Tick ticks_in(double seconds) { return static_cast<Tick>(std::lround(seconds * ticks_per_second)); }

MeasuredRun::MeasuredRun(const City& city, const Options& options)
    : simulation_(city, settings_for(city, options), options.seed, options.range),
      warmup_(ticks_in(options.warmup.value_or(0))) {
    if (!options.trace.empty()) trace_.emplace(options.trace);
    if (const std::size_t most = simulation_.fleet().capacity(); simulation_.settings().cars > most)
        fmt::print(stderr,
                   "malecon: warning: These roads take only {} cars that keep apart. With "
                   "--drivers thesis they take any number.\n",
                   most);
}

const Frame& MeasuredRun::tick(std::span<const View> views, const std::optional<Car>& player) {
    const Stopwatch stopwatch;
    const Frame& frame = simulation_.tick(views, player);
    last_step_ms_ = (stopwatch.seconds() - frame.pvs_wait_seconds) * 1000;
    pvs_wait_ms_ += frame.pvs_wait_seconds * 1000;
    if (frame.tick > warmup_) measure(frame);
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

Report MeasuredRun::finish() {
    if (trace_) trace_->flush();
    Report report;
    report.add("algorithm", "Algorithm",
               name_in(algorithm_names, simulation_.settings().algorithm));
    report.add("ticks", "Ticks measured", std::uint64_t{ticks_measured()});
    report.add("cars", "Cars", simulation_.fleet().size());
    report.add("step_ms/mean", "Tick, mean (ms)", step_ms_.mean());
    report.add("step_ms/p99", "Tick, 99th percentile (ms)", step_ms_.percentile(0.99));
    report.add("step_ms/max", "Tick, longest (ms)", step_ms_.percentile(1));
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
    return report;
}

void take_tour(MeasuredRun& run, const City& city, const Options& options,
               const std::function<void(const Frame&)>& watch) {
    const Tick ticks = ticks_in(options.seconds.value_or(default_seconds));
    Tour tour(city, options.tour.value_or(TourKind::glide), options.seed, options.lens());
    std::vector<View> views;
    while (run.is_warming_up() || run.ticks_measured() < ticks) {
        views.assign(1, tour.next());
        if (options.mirrors.value_or(false))
            std::ranges::copy(mirror_views(tour.pose(), options.lens()), std::back_inserter(views));
        watch(run.tick(views));
    }
}

}  // namespace malecon
