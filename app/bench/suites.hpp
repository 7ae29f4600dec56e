// The benchmarks. docs/performance.md has their methods.
#pragma once

#include "cli/options.hpp"
#include "results.hpp"

namespace malecon {

/// Chapter 3 of the thesis, beside its own figures.
void bench_thesis(const Options& options, Results& results);
/// Fleets of 1,000 to 1,000,000 cars at one density, beside SUMO.
void bench_scale(const Options& options, Results& results);
/// Each way of culling objects, and each home for volumes, on one drive.
void bench_culling(const Options& options, Results& results);
/// Eight hours of driving, in which neither memory nor the tick should grow.
void bench_endurance(const Options& options, Results& results);

}  // namespace malecon
