// One measured glide, of the many that make up a benchmark.
#pragma once

#include "charts.hpp"
#include "cli/measured_run.hpp"

namespace malecon {

Spread spread_of(const Samples& samples);

struct Trial {
    /// Counting the cars in sight casts rays, which is slow and disturbs the caches.
    enum class Count : std::uint8_t { cost, cars_in_sight };

    /// Runs what `options` describe.
    Trial(const City& city, const Options& options, Count count = Count::cost);

    Spread tick_ms;  // over five parts of the run
    double p99_ms = 0;
    double awake = 0;  // means
    double in_sight = 0;
    double megabytes = 0;  // that the simulation holds at the end
};

/// The memory that the program holds now.
double resident_megabytes();

}  // namespace malecon
