// One measured glide, of the many that make up a benchmark.
#pragma once

#include <malecon/session/session.hpp>

#include "charts.hpp"
#include "session/outputs/samples.hpp"

namespace malecon {

/// Routes differ, so no figure rests on fewer than this many.
constexpr std::size_t fewest_seeds = 5;

Spread spread_of(const Samples& samples);

struct Trial {
    /// Counting the cars in sight casts rays, which is slow and disturbs the caches.
    enum class Count : std::uint8_t { cost, cars_in_sight };

    /// Measures `ticks` after the warm-up.
    Trial(const Stage& stage, const SessionOptions& options, Tick ticks, Count count);

    double tick_ms = 0;      // means
    double pvs_wait_ms = 0;  // for each tick, on top of that
    double awake = 0;
    double drawn = 0;
    double in_sight = 0;
    double speeds_in_sight = 0;  // their sum, in metres a second
    double p99_ms = 0;
    double megabytes = 0;  // that the session holds at the end
};

/// The same trial with one seed after another.
class Trials {
public:
    Trials(const Stage& stage, SessionOptions options, Tick ticks, std::size_t seeds = fewest_seeds,
           Trial::Count count = Trial::Count::cost);

    Spread of(double Trial::*figure) const;

private:
    std::vector<Trial> trials_;
};

}  // namespace malecon
