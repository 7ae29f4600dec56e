// Paces a hidden actor so that it comes into sight just when its `Reveal` asks.
//
// It finds how far the actor can go before it shows to the eye that the driver will have at that
// moment, and spreads that distance over the time that is left. It does so afresh as the driver
// comes on, so it follows any change of speed.
#pragma once

#include <functional>

#include "scenario/measures/eyesight.hpp"
#include "scenario/scenario.hpp"

namespace malecon {

class Pacing {
public:
    /// Where the actor would be so many metres on; nothing beyond where it can go.
    using PoseAhead = std::function<std::optional<Pose>(float)>;

    /// It is to show at `speed`, in metres a second.
    Pacing(const Reveal& reveal, CarId id, Look look, float speed)
        : reveal_(reveal), id_(id), look_(look), speed_(speed) {}

    /// For the coming tick, in metres a second. Nothing once the moment has passed.
    std::optional<float> speed_for(Eyesight& eyesight, Viewer viewer, const PoseAhead& ahead);

private:
    /// Metres.
    float hidden_stretch(Eyesight& eyesight, const Viewer& viewer, const PoseAhead& ahead) const;

    Reveal reveal_;
    CarId id_;
    Look look_;
    float speed_;
    float stretch_ = 0;  // metres that are left of that
    Tick until_survey_ = 0;
    bool is_due_ = false;
};

}  // namespace malecon
