#include <fmt/format.h>
#include <malecon/os/os.hpp>

#include "city/city.hpp"
#include "render/palette.hpp"
#include "suites.hpp"
#include "sumo.hpp"
#include "text/names.hpp"
#include "trial.hpp"

namespace malecon {
namespace {

struct Size {
    std::uint32_t cars;
    int blocks;
};
/// About eight cars to a block.
constexpr std::array<Size, 5> sizes{
    {{1000, 11}, {10'000, 35}, {50'000, 78}, {100'000, 110}, {1'000'000, 350}}};
constexpr std::uint32_t most_cars_in_sumo = 50'000;  // past this it takes many minutes to load

Trials trials_of(const BenchOptions& given, const Stage& stage, Drivers drivers,
                 Algorithm algorithm, std::uint32_t cars) {
    // Without TBV no work is put off, and each tick costs much the same as the next.
    const Tick shortening = algorithm.tbv ? 1 : 150;
    SessionOptions options = given.for_a_glide(stage);
    options.warmup = given.warmup.value_or(to_ticks(300)) / shortening;
    options.settings.drivers = drivers;
    options.settings.algorithm = algorithm;
    options.settings.cars = cars;
    return {stage, options, std::max<Tick>(given.ticks.value_or(to_ticks(60)) / shortening, 6)};
}

Spread per_second(Spread tick) {
    return {tick.mean * ticks_per_second, tick.least * ticks_per_second,
            tick.most * ticks_per_second};
}

void add_point(LineChart& chart, LineChart::Line line, double cars, Spread value) {
    auto found = std::ranges::find(chart.lines, line.name, &LineChart::Line::name);
    if (found == chart.lines.end()) found = chart.lines.insert(found, std::move(line));
    if (value.least > 0) found->points.push_back({cars, value});
}

class Sweep {
public:
    explicit Sweep(const BenchOptions& options) : options_(options) {}

    void measure(Size size) {
        const double held_before = os::resident_megabytes();
        const Stage stage(
            Source{.name = fmt::format("grid:{}", size.blocks), .may_be_recorded = false});
        const City& city = stage.city();
        const double city_megabytes = os::resident_megabytes() - held_before;
        const double cars = size.cars;
        Spread idm_under_tbv;
        for (const Drivers drivers : {Drivers::thesis, Drivers::idm}) {
            double basic_ms = 0;
            for (const Algorithm algorithm : algorithms) {
                const std::string who = name_in(drivers_names, drivers);
                const std::string how = name_in(algorithm_names, algorithm);
                fmt::print(stderr, "{} {} cars, {}\n", size.cars, who, how);
                const Trials trials = trials_of(options_, stage, drivers, algorithm, size.cars);
                const Spread tick = trials.of(&Trial::tick_ms);
                const Spread wait = trials.of(&Trial::pvs_wait_ms);
                const Spread awake = trials.of(&Trial::awake);
                const Spread megabytes = trials.of(&Trial::megabytes);
                if (algorithm == algorithms.front()) basic_ms = tick.mean;
                if (algorithm == Algorithm{true, false}) idm_under_tbv = per_second(tick);
                table_.rows.push_back({cars, city.name, who, how, tick.mean, tick.least, tick.most,
                                       trials.of(&Trial::p99_ms).mean, tick.mean * 1e6 / cars,
                                       basic_ms / tick.mean, awake.mean, megabytes.mean,
                                       city_megabytes, wait.mean, wait.least, wait.most});
                const LineChart::Line line{fmt::format("{}, {}", how, who), colours::of(algorithm),
                                           drivers == Drivers::thesis};
                add_point(ticks_, line, cars, tick);
                add_point(awake_, line, cars, awake);
                add_point(memory_, line, cars, megabytes);
            }
        }
        if (size.cars <= most_cars_in_sumo) compare_with_sumo(city, size.cars, idm_under_tbv);
    }

    void write(Results& results) const {
        results.add("scale", table_);
        results.plot("scale", ticks_);
        results.plot("scale-awake", awake_);
        results.plot("scale-memory", memory_);
        if (sumo_table_.rows.empty()) return;
        results.add("sumo", sumo_table_);
        results.plot("sumo", sumo_chart_);
    }

private:
    void compare_with_sumo(const City& city, std::uint32_t count, Spread ours) {
        const std::optional<SumoCost> sumo = run_sumo(city.network, count, options_.seed);
        if (!sumo) {
            table_.remark = "SUMO is not installed, so it is left out. Debian's package is sumo.";
            return;
        }
        const double cars = count;
        sumo_table_.rows.push_back({cars, static_cast<double>(sumo->cars), ours.mean,
                                    sumo->meso.mean, sumo->micro.mean, sumo->meso.mean / ours.mean,
                                    sumo->micro.mean / ours.mean});
        add_point(sumo_chart_, {"SUMO", colours::expiring}, cars, sumo->micro);
        add_point(sumo_chart_, {"SUMO --mesosim", colours::prism}, cars, sumo->meso);
        add_point(sumo_chart_, {"Malecón, tbv, idm", colours::of({true, false})}, cars, ours);
    }

    const BenchOptions& options_;
    Table table_{"The cost of a tick, at eight cars to a block",
                 {"cars", "city", "drivers", "algorithm", "mean_ms", "least_ms", "most_ms",
                  "p99_ms", "ns_per_car", "speed_up", "awake", "simulation_mb", "city_mb",
                  "pvs_wait_ms", "pvs_wait_least_ms", "pvs_wait_most_ms"}};
    LineChart ticks_{table_.title, "Cars", "Milliseconds a tick, without the wait for the PVS"};
    LineChart awake_{"Cars awake", "Cars", "Mean cars awake"};
    LineChart memory_{"The simulation's memory, without the city's", "Cars", "Megabytes"};
    Table sumo_table_{"The cost of a simulated second, beside SUMO's",
                      {"cars", "cars_in_sumo", "tbv_ms", "mesosim_ms", "micro_ms",
                       "mesosim_over_tbv", "micro_over_tbv"}};
    LineChart sumo_chart_{sumo_table_.title, "Cars", "Milliseconds"};
};

}  // namespace

void bench_scale(const BenchOptions& options, Results& results) {
    Sweep sweep(options);
    for (const Size size : sizes)
        if (size.cars <= std::max(options.cars.value_or(largest_fleet), sizes.front().cars))
            sweep.measure(size);
    sweep.write(results);
}

}  // namespace malecon
