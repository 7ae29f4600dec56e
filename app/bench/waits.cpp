#include "waits.hpp"

#include <fmt/format.h>
#include <malecon/os/os.hpp>
#include <nlohmann/json.hpp>

#include <set>
#include <utility>

#include "import/map_kind.hpp"
#include "tiled_map.hpp"
#include "trial.hpp"
#include "workshop.hpp"

namespace malecon {
namespace {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Of a file; any other name is left as it is.
std::string full_name_of(const std::string& name) {
    return std::filesystem::exists(name) ? std::filesystem::absolute(name).string() : name;
}

/// One run of a command.
struct Timing {
    nlohmann::json results;
    double seconds;
    double cpu_seconds;

    double at(const char* pointer) const {
        return results.at(nlohmann::json::json_pointer(pointer));
    }
};

/// A build of this program, which is asked only for what release 0.1 could do.
class Build {
public:
    Build(const Workshop& workshop, const std::string& program)
        : workshop_(workshop),
          program_(full_name_of(program)),
          has_people_(outcome_of({"run", "--help"}).output.find("--people") != std::string::npos) {}

    Timing time(Arguments arguments) const {
        if (has_people_) arguments = arguments + Arguments{"--parked-cars", "off"};
        if (has_people_ && arguments.front() == "run")
            arguments = arguments + Arguments{"--people", "0"};
        const Workshop::Outcome outcome = outcome_of(arguments + Arguments{"--json"});
        return {nlohmann::json::parse(outcome.output), outcome.seconds, outcome.cpu_seconds};
    }

private:
    Workshop::Outcome outcome_of(const Arguments& arguments) const {
        const std::optional<Workshop::Outcome> outcome =
            workshop_.run(Arguments{program_} + arguments);
        if (!outcome)
            refuse_file(program_, "is not there", "Give --baseline the path of a build of malecon");
        if (outcome->has_failed)
            throw InputError(fmt::format("{} {} failed. {}", program_, fmt::join(arguments, " "),
                                         outcome->errors));
        return *outcome;
    }

    const Workshop& workshop_;
    std::string program_;
    bool has_people_;
};

/// Of one figure, for each build.
using Series = std::vector<Samples>;

class Race {
public:
    explicit Race(const BenchOptions& options) : options_(options) {
        builds_.emplace_back(workshop_, os::own_program());
        if (!options.baseline.empty()) builds_.emplace_back(workshop_, options.baseline);
    }

    void open_and_bake() {
        const std::string map = full_name_of(options_.city.name);
        const std::string name = std::filesystem::path(map).filename();
        const auto cpu = [](const Timing& timing) { return timing.cpu_seconds; };
        add("CPU seconds to bake " + name,
            figure_of(runs_of({"bake", map, "-o", workshop_.path("baked.city")}, 1), cpu));
        add("Share of its buildings hidden on a glide",
            figure_of(runs_of(Arguments{"run", map, "--cars", "0"} + lasting(0, 60)),
                      [](const Timing& timing) { return timing.at("/buildings_hidden"); }));
        add("CPU seconds to its first tick",
            figure_of(runs_of(Arguments{"run", map} + one_tick()), cpu));
        if (is_built_in_city(map) || map_kind_of(map) != MapKind::osm_pbf) return;
        const std::string tiled = workshop_.path("tiled.osm.pbf");
        write_tiled_map(map, 10, tiled);
        add("The same for ten times that map",
            figure_of(runs_of(Arguments{"run", tiled} + one_tick(), 1), cpu));
    }

    void run_a_large_fleet() {
        const std::uint32_t cars = at_most(1'000'000);
        const Runs first = runs_of(on_a_grid(cars) + one_tick());
        add(fmt::format("Seconds to the first tick of {} cars", cars),
            figure_of(first, [](const Timing& timing) { return timing.seconds; }));
        add("Megabytes by then",
            figure_of(first, [](const Timing& timing) { return timing.at("/peak_mb"); }));
        add("Their tick, waits included (ms)", ticks_of(on_a_grid(cars), 300, 60));
    }

    void compare_with_basic() {
        const Arguments thesis{"--drivers", "thesis", "--algorithm"};
        for (const std::uint32_t cars : std::set{at_most(100'000), at_most(1'000'000)}) {
            // Without TBV no work is put off, and each tick costs much the same as the next.
            const Series plain = ticks_of(on_a_grid(cars) + thesis + Arguments{"basic"}, 2, 0.5);
            const Series tbv = ticks_of(on_a_grid(cars) + thesis + Arguments{"tbv"}, 300, 60);
            add(fmt::format("basic with {} thesis cars (ms)", cars), plain);
            add("  over tbv", ratio_of(plain, tbv));
        }
        for (const std::uint32_t cars : {250, 500, 1000, 5000}) {
            if (cars > 250 && cars != at_most(cars)) break;
            const Arguments demo{"run",       "thesis",  "--car-occlusion", "off",
                                 "--culling", "frustum", "--cars",          fmt::to_string(cars)};
            add(fmt::format("basic over tbv on thesis, {} cars", cars),
                ratio_of(ticks_of(demo + thesis + Arguments{"basic"}, 15, 120),
                         ticks_of(demo + thesis + Arguments{"tbv"}, 15, 120)));
        }
    }

    const Table& table() const { return table_; }

private:
    /// For each build, one for each seed.
    using Runs = std::vector<std::vector<Timing>>;

    static Arguments one_tick() { return {"--seconds", "0.02"}; }

    std::uint32_t at_most(std::uint32_t cars) const {
        return std::min(cars, options_.cars.value_or(cars));
    }

    /// At about eight cars to a block.
    static Arguments on_a_grid(std::uint32_t cars) {
        const long blocks = std::max(std::lround(std::sqrt(cars / 8.2) / 5) * 5, 2L);
        return {"run", fmt::format("grid:{}", blocks), "--cars", fmt::to_string(cars)};
    }

    double warmup_for(double usual) const {
        return options_.warmup ? to_seconds(*options_.warmup) : usual;
    }
    Arguments lasting(double warmup, double seconds) const {
        return {"--warmup", fmt::to_string(warmup_for(warmup)), "--seconds",
                fmt::to_string(options_.ticks ? to_seconds(*options_.ticks) : seconds)};
    }

    Runs runs_of(const Arguments& arguments, std::size_t seeds = fewest_seeds) const {
        fmt::print(stderr, "{}\n", fmt::join(arguments, " "));
        Runs runs(builds_.size());
        for (std::size_t i = 0; i < seeds; ++i)
            for (std::size_t build = 0; build < builds_.size(); ++build)
                runs[build].push_back(builds_[build].time(
                    seeds == 1
                        ? arguments
                        : arguments + Arguments{"--seed", fmt::to_string(options_.seed + i)}));
        return runs;
    }

    static Series figure_of(const Runs& runs, const std::function<double(const Timing&)>& figure) {
        Series series(runs.size());
        for (std::size_t build = 0; build < runs.size(); ++build)
            for (const Timing& timing : runs[build]) series[build].add(figure(timing));
        return series;
    }

    /// With each tick's share of the wait for the PVS.
    Series ticks_of(const Arguments& arguments, double warmup, double seconds) const {
        return figure_of(runs_of(arguments + lasting(warmup, seconds)), [&](const Timing& timing) {
            return timing.at("/step_ms/mean") +
                   timing.at("/pvs_wait_ms") /
                       (timing.at("/ticks") + warmup_for(warmup) * ticks_per_second);
        });
    }

    static Series ratio_of(const Series& over, const Series& under) {
        Series series(over.size());
        for (std::size_t build = 0; build < over.size(); ++build)
            series[build].add(over[build].mean() / under[build].mean());
        return series;
    }

    void add(const std::string& name, const Series& series) {
        const Spread ours = spread_of(series.front());
        std::vector<Field> row{name, ours.mean, ours.least, ours.most, {}, {}};
        if (series.size() > 1) {
            row[4] = series.back().mean();
            row[5] = ours.mean / series.back().mean();
        }
        table_.rows.push_back(std::move(row));
    }

    const BenchOptions& options_;
    Workshop workshop_;
    std::vector<Build> builds_;  // this one first
    Table table_{"What users wait for",
                 {"figure", "mean", "least", "most", "baseline", "over_baseline"}};
};

}  // namespace

Table measure_waits(const BenchOptions& options) {
    Race race(options);
    race.open_and_bake();
    race.run_a_large_fleet();
    race.compare_with_basic();
    return race.table();
}

}  // namespace malecon
