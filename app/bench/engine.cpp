#include <fmt/format.h>

#include <thread>

#include "base/refusal.hpp"
#include "import/map_kind.hpp"
#include "sight/audit.hpp"
#include "suites.hpp"
#include "trial.hpp"
#include "waits.hpp"

namespace malecon {
namespace {

/// Milliseconds, with any wait for the PVS, of a drive that keeps to the clock.
double longest_tick_of(const Stage& stage, const SessionOptions& options, Tick ticks) {
    Session session(stage, options);
    session.tick();
    double longest = 0;
    for (auto due = std::chrono::steady_clock::now(); session.ticks_measured() < ticks;) {
        std::this_thread::sleep_until(due +=
                                      std::chrono::nanoseconds(1'000'000'000 / ticks_per_second));
        const Frame& frame = session.tick();
        longest = std::max(longest, (frame.step_seconds + frame.pvs_wait_seconds) * 1000);
    }
    return longest;
}

std::vector<Field> longest_ticks(const BenchOptions& given) {
    Samples longest;
    for (std::size_t i = 0; i < fewest_seeds; ++i) {
        const Stage stage(given.city);  // afresh, so that nothing of it has been worked out
        SessionOptions options = stage.options({.seed = given.seed + i, .tour = TourKind::glide});
        longest.add(longest_tick_of(stage, options, given.ticks.value_or(to_ticks(30))));
    }
    const Spread spread = spread_of(longest);
    return {
        "Longest tick at the real-time rate (ms)", spread.mean, spread.least, spread.most, {}, {}};
}

std::vector<Source> cities_of(const BenchOptions& given) {
    if (given.maps.empty()) return {given.city};
    std::vector<Source> cities;
    std::error_code error;
    for (const auto& file : std::filesystem::directory_iterator(given.maps, error))
        if (file.is_regular_file() && map_kind_of(file)) cities.push_back({.name = file.path()});
    if (cities.empty())
        refuse_file(given.maps, "is not a folder with maps in it", "Give --maps one that is");
    std::ranges::sort(cities, {}, &Source::name);
    return cities;
}

/// Adds a row to each table.
void measure_city(const Source& source, const BenchOptions& given, Table& hiding,
                  Table& relocation) {
    constexpr std::uint32_t small_fleet = 40;
    const std::string name = std::filesystem::path(source.name).filename();
    fmt::print(stderr, "{}\n", name);
    const Stage stage(source);
    SessionOptions options = stage.options(
        {.seed = given.seed, .tour = TourKind::glide, .warmup = given.warmup.value_or(0)});
    const auto watch = [&] {
        return Trials(stage, options, given.ticks.value_or(to_ticks(120)), fewest_seeds,
                      Trial::Count::cars_in_sight);
    };
    const auto mean = [](const Trials& trials, double Trial::*figure) {
        return trials.of(figure).mean;
    };
    const auto speed = [&](const Trials& trials) {
        return mean(trials, &Trial::speeds_in_sight) / mean(trials, &Trial::in_sight);
    };

    const Trials relocated = watch();
    options.settings.algorithm = {false, false};
    const Trials plain = watch();
    options.settings.algorithm = {};
    options.settings.cars = small_fleet;
    const Trials gliding = watch();
    options.tour.reset();
    options.autopilot = true;
    const Trials riding = watch();
    relocation.rows.push_back({name, mean(plain, &Trial::in_sight),
                               mean(relocated, &Trial::in_sight), speed(plain), speed(relocated),
                               mean(gliding, &Trial::in_sight), mean(riding, &Trial::in_sight)});

    const PvsAudit audit = audit_roads(stage.city(), PvsMethod::fused, options.seat.lens.range,
                                       given.seed, [](float) {});
    const auto hidden = [&](std::size_t buildings) {
        return 100 - 100 * static_cast<double>(buildings) /
                         std::max(static_cast<double>(audit.buildings_in_range), 1.0);
    };
    hiding.rows.push_back({name, mean(relocated, &Trial::drawn) / mean(relocated, &Trial::in_sight),
                           hidden(audit.buildings_kept), hidden(audit.buildings_reached),
                           static_cast<double>(audit.wrongly_hidden)});
}

}  // namespace

void bench_engine(const BenchOptions& options, Results& results) {
    const std::vector<Source> cities = cities_of(options);
    Table waits = measure_waits(options);
    waits.rows.push_back(longest_ticks(options));
    results.add("waits", waits);

    Table hiding{"What is hidden",
                 {"city", "cars_drawn_over_in_sight", "buildings_hidden_percent", "limit_percent",
                  "wrongly_hidden"}};
    Table relocation{"Cars in sight, and their speed in metres a second",
                     {"city", "basic", "relocated", "basic_speed", "relocated_speed",
                      "of_40_gliding", "of_40_on_autopilot"}};
    for (const Source& city : cities) measure_city(city, options, hiding, relocation);
    results.add("hiding", hiding);
    results.add("relocation", relocation);
}

}  // namespace malecon
