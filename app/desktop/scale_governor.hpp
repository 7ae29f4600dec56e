// Chooses how large the 3D picture is drawn, so that frames keep up with the display.
#pragma once

#include <vector>

namespace malecon {

class ScaleGovernor {
public:
    static constexpr float least_scale = 0.6f;

    float scale() const { return static_cast<float>(twentieths_) / 20; }
    /// After a frame that took `seconds` of work, where the display allows `period`.
    void record(double seconds, double period);

private:
    int twentieths_ = 20;
    std::vector<double> loads_;  // of the frames since the last choice, in periods
    int calm_spells_ = 0;        // in a row
};

}  // namespace malecon
