#include <fmt/format.h>

#include "render/palette.hpp"
#include "suites.hpp"
#include "text/names.hpp"
#include "text/progress_bar.hpp"
#include "trial.hpp"
#include "verdicts.hpp"

namespace malecon {
namespace {

constexpr std::uint64_t seed_count = 10;
constexpr Algorithm basic{false, false};

/// As in chapter 3, cars keep one speed and only the frustum hides them.
class Demo {
public:
    explicit Demo(const BenchOptions& given)
        : options_(given.for_a_glide(stage_)), ticks_(given.ticks.value_or(to_ticks(120))) {
        options_.settings.drivers = Drivers::thesis;
        options_.settings.car_occlusion = false;
        options_.settings.culling = Culling::frustum;
        options_.warmup = given.warmup.value_or(to_ticks(60));
    }

    /// Both are over the seeds.
    Spread tick_us(Algorithm algorithm, std::uint32_t cars) const {
        SessionOptions options = options_for(algorithm, cars);
        options.warmup /= 4;  // times settle much sooner than counts
        const Spread ms =
            Trials(stage_, options, std::max(ticks_ / 8, Tick{1}), seed_count).of(&Trial::tick_ms);
        return {ms.mean * 1000, ms.least * 1000, ms.most * 1000};
    }
    Spread in_sight(Algorithm algorithm, std::uint32_t cars) const {
        return Trials(stage_, options_for(algorithm, cars), ticks_, seed_count,
                      Trial::Count::cars_in_sight)
            .of(&Trial::in_sight);
    }

private:
    SessionOptions options_for(Algorithm algorithm, std::uint32_t cars) const {
        SessionOptions options = options_;
        options.settings.algorithm = algorithm;
        options.settings.cars = cars;
        return options;
    }

    Stage stage_{"thesis"};
    SessionOptions options_;
    Tick ticks_;
};

void figure_17(const Demo& demo, std::uint32_t most_cars, Results& results) {
    Table table{"Figure 17: the cost of a tick against the number of cars",
                {"cars", "basic_us", "basic_least_us", "basic_most_us", "tbv_us", "tbv_least_us",
                 "tbv_most_us", "basic_over_tbv"}};
    LineChart chart{table.title,
                    "Cars",
                    "Microseconds a tick",
                    {{"A.Básico", colours::of(basic)}, {"A.TBV", colours::of({true, false})}}};
    std::vector<Lead> leads;
    for (const std::uint32_t cars : {100, 400, 1600, 6400, 25'600}) {
        if (cars > most_cars && !table.rows.empty()) break;
        const Spread plain = demo.tick_us(basic, cars);
        const Spread lazy = demo.tick_us({true, false}, cars);
        const double x = cars;
        table.rows.push_back({x, plain.mean, plain.least, plain.most, lazy.mean, lazy.least,
                              lazy.most, plain.mean / lazy.mean});
        leads.push_back({cars, plain.mean / lazy.mean});
        chart.lines[0].points.push_back({x, plain});
        chart.lines[1].points.push_back({x, lazy});
    }
    table.remark =
        "The thesis plots the frame rate of a 2D demo, in which A.TBV's lead grows with the "
        "fleet.\n" +
        verdict_on_lead(leads);
    results.add("figure-17", table);
    results.plot("figure-17", chart);
}

/// A fleet, and the cars that the thesis saw of it if it says.
struct Claim {
    Algorithm algorithm;
    std::uint32_t cars;
    Field in_sight;
};

/// Holds a small fleet against A.Básico's large one, of which it shows `thesis_share` in the
/// thesis.
void compare(const Demo& demo, const std::string& name, Table table, std::array<Claim, 2> claims,
             double thesis_share, Results& results) {
    table.columns = {"algorithm", "cars", "thesis_in_sight", "in_sight",
                     "least",     "most", "looks_like_cars", "tick_us"};
    BarChart chart{table.title, {"Cars in sight", "Microseconds a tick"}};
    for (const auto& [algorithm, cars, in_thesis] : claims) {
        const Spread seen = demo.in_sight(algorithm, cars);
        const Spread cost = demo.tick_us(algorithm, cars);
        chart.rows.push_back({fmt::format("{}, {} cars", title_of(algorithm), cars),
                              colours::of(algorithm),
                              {seen, cost}});
        const double looks_like = seen.mean / chart.rows[0].values[0].mean * claims[0].cars;
        table.rows.push_back({name_in(algorithm_names, algorithm), static_cast<double>(cars),
                              in_thesis, seen.mean, seen.least, seen.most, looks_like, cost.mean});
    }
    const auto measured = [&](std::size_t row) {
        return Showing{claims[row].cars, chart.rows[row].values[0].mean,
                       chart.rows[row].values[1].mean};
    };
    table.remark += verdict_on_few(measured(0), measured(1), thesis_share);
    results.add(name, table);
    results.plot(name, chart);
}

}  // namespace

void bench_thesis(const BenchOptions& options, Results& results) {
    const Demo demo(options);
    ProgressBar progress("Chapter 3");
    progress(0);
    figure_17(demo, options.cars.value_or(largest_fleet), results);
    progress(0.8f);
    compare(demo, "table-1",
            {.title = "Table 1: 20 relocated cars against 100",
             .columns = {},
             .remark = "The city is sized to give A.Básico the thesis's figure. The thesis states "
                       "neither its\ninterval between relocations nor its map, and both move the "
                       "other figure.\n"},
            {{{basic, 100, 5.4}, {{false, true}, 20, 4.9}}}, 4.9 / 5.4, results);
    compare(
        demo, "figure-18",
        {.title = "Figure 18: 90 cars under both algorithms against 400",
         .columns = {},
         .remark = "In the thesis the 90 looked like 400, and ran 80 frames a second faster.\n"},
        {{{basic, 400, {}}, {{true, true}, 90, {}}}}, 1, results);
    progress(1);
}

}  // namespace malecon
