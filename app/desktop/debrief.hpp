// A look back at a drive that has ended, which can show each of its hazards again.
#pragma once

#include "drive.hpp"
#include "study/results.hpp"

namespace malecon {

class Debrief {
public:
    /// `session` is a replay, or else has been recorded to `recording` if it has hazards.
    Debrief(const Session& session, const std::filesystem::path& recording);

    const DriveResults& results() const { return results_; }
    /// Null if the drive has no hazard that was seen.
    Drive* replay() { return replay_ ? &*replay_ : nullptr; }

    /// Repeats the seconds round the first sight of one of the reactions.
    void choose(std::size_t reaction, bool is_from_above);
    std::size_t chosen() const { return chosen_; }
    bool is_from_above() const { return is_from_above_; }
    /// To be called on each frame.
    void keep_repeating();
    /// Of the chosen hazard, on the tick that is shown; null if it has none.
    const HazardSight* sight() const;

private:
    DriveResults results_;
    std::optional<Drive> replay_;
    std::size_t chosen_ = 0;
    bool is_from_above_ = false;
    Tick first_ = 0;
    Tick last_ = 0;
};

}  // namespace malecon
