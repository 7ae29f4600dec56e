// The last half minute of measurements, and where in it the algorithm changed.
#pragma once

#include <malecon/engine/settings.hpp>

#include <array>
#include <deque>
#include <optional>

namespace malecon {

class History {
public:
    enum class Figure : std::uint8_t {
        fps,
        tick_ms,
        awake,
        asleep,
        drawn,
        people_awake,
        people_asleep,
        people_drawn
    };
    using Figures = std::array<double, 8>;

    struct Sample {
        Figures figures{};
        Algorithm algorithm;
    };
    static constexpr std::size_t capacity = 150;
    static constexpr double sample_seconds = 0.2;

    /// Takes in one frame that lasted `seconds`.
    void record(const Sample& frame, double seconds);

    /// Oldest first. Each is of one algorithm.
    const std::deque<Sample>& samples() const { return samples_; }

    struct Comparison {
        std::optional<double> before;  // under the previous algorithm
        std::optional<double> now;
    };
    /// Means over up to five seconds, on each side of the last switch.
    Comparison compare(Figure figure) const;

private:
    std::deque<Sample> samples_;
    Sample open_;  // sums, weighted by time
    double open_seconds_ = 0;
};

}  // namespace malecon
