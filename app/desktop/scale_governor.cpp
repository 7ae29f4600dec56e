#include "scale_governor.hpp"

#include <algorithm>
#include <cmath>

namespace malecon {

/// It shrinks at once, and grows by one step only after a calm in which the larger picture would
/// have fitted, so that it does not swing to and fro.
void ScaleGovernor::record(double seconds, double period) {
    constexpr std::size_t spell = 16;  // frames
    constexpr int calm_needed = 6;     // spells
    constexpr double comfortable = 0.9;
    loads_.push_back(seconds / period);
    if (loads_.size() < spell) return;
    const auto usual = loads_.begin() + spell * 2 / 3;  // which a few long frames do not move
    std::ranges::nth_element(loads_, usual);
    const auto fitting = static_cast<int>(
        std::clamp(twentieths_ * std::sqrt(comfortable / *usual), 20.0 * least_scale, 20.0));
    calm_spells_ = fitting > twentieths_ ? calm_spells_ + 1 : 0;
    if (*usual > 1) twentieths_ = fitting;
    if (calm_spells_ == calm_needed) {
        ++twentieths_;
        calm_spells_ = 0;
    }
    loads_.clear();
}

}  // namespace malecon
