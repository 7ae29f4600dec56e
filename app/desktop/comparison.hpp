// The same stretch of road under each algorithm in turn, shown and measured in the window.
#pragma once

#include <memory>

#include "drive.hpp"
#include "session/outputs/samples.hpp"

namespace malecon {

class Comparison {
public:
    struct Score {
        Algorithm algorithm;
        double fps;
        double tick_ms;
        double awake;
        double in_sight;
    };

    /// From where `from` is now, with its settings, for `seconds` each.
    explicit Comparison(const Session& from, double seconds = 8);

    /// The drive to show, until it is over.
    Drive& drive() { return *drive_; }
    bool is_over() const { return drive_ == nullptr; }
    /// Takes in a frame of that drive, which lasted `seconds`. It may then be replaced.
    void record(double seconds);

    float share_done() const;
    std::span<const Score> scores() const { return scores_; }

private:
    void start_next();

    struct Frames {
        Samples seconds;
        Samples tick_ms;
        Samples awake;
        Samples in_sight;
    };

    Stage stage_;
    SessionOptions options_;
    Tick length_;
    std::unique_ptr<Drive> drive_;
    Frames frames_;
    std::vector<Score> scores_;
};

}  // namespace malecon
