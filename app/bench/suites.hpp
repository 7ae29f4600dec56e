// The benchmarks. docs/performance.md has their methods.
#pragma once

#include <malecon/session/stage.hpp>

#include "results.hpp"

namespace malecon {

/// What is not given is left to the suite.
struct BenchOptions {
    Source city;
    glm::ivec2 size;
    std::optional<std::uint32_t> cars;
    std::uint64_t seed;  // the first
    std::optional<Tick> warmup;
    std::optional<Tick> ticks;   // of each measurement
    std::filesystem::path maps;  // a folder of further cities
    std::string baseline;        // another build of the program

    /// On a glide, with the stage's own fleet unless the cars are given.
    SessionOptions for_a_glide(const Stage& stage) const;
};

using Suite = void (*)(const BenchOptions&, Results&);

/// Opening, baking and the tick, beside another build; what is hidden; and what relocation shows.
void bench_engine(const BenchOptions& options, Results& results);
/// Chapter 3 of the thesis, beside its own figures.
void bench_thesis(const BenchOptions& options, Results& results);
/// Fleets of 1,000 to 1,000,000 cars at one density, beside SUMO.
void bench_scale(const BenchOptions& options, Results& results);
/// Each way of culling objects, and each home for volumes, on one drive.
void bench_culling(const BenchOptions& options, Results& results);
/// Eight hours of driving, in which neither memory nor the tick should grow.
void bench_endurance(const BenchOptions& options, Results& results);
/// How long the editor takes to show a building that is dragged, and to begin a test drive.
void bench_editor(const BenchOptions& options, Results& results);

}  // namespace malecon
