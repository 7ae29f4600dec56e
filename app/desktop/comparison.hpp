// The same stretch of road under each algorithm or culling method in turn, shown and measured in
// the window.
#pragma once

#include <memory>

#include "drive.hpp"
#include "session/outputs/samples.hpp"

namespace malecon {

class Comparison {
public:
    enum class Of : std::uint8_t { algorithms, culling };

    struct Entrant {
        std::string title;
        std::uint32_t colour;
        Settings settings;
    };
    struct Score {
        double fps;
        double tick_ms;
        double awake;
        double in_sight;
        double culling_ms;
        double objects_tested;
        double objects_drawn;
    };

    /// From where `from` is now, with the rest of its settings, for about `seconds` in all.
    Comparison(const Session& from, Of subject, double seconds = 32);

    /// The drive to show, until it is over.
    Drive& drive() { return *drive_; }
    bool is_over() const { return drive_ == nullptr; }
    /// Takes in a frame of that drive, which lasted `seconds`. It may then be replaced.
    void record(double seconds);

    float share_done() const;
    Of subject() const { return subject_; }
    std::span<const Entrant> entrants() const { return entrants_; }
    /// Of those who have had their turn.
    std::span<const Score> scores() const { return scores_; }

private:
    void start_next();

    struct Frames {
        Samples seconds;
        Samples tick_ms;
        Samples awake;
        Samples in_sight;
        Samples culling_ms;
        Samples objects_tested;
        Samples objects_drawn;
    };

    Of subject_;
    std::vector<Entrant> entrants_;
    Stage stage_;
    SessionOptions options_;
    Tick length_;
    std::unique_ptr<Drive> drive_;
    Frames frames_;
    std::vector<Score> scores_;
};

}  // namespace malecon
