#pragma once

#include <SDL_haptic.h>

#include <memory>

namespace malecon {

/// The motor of a wheel. Where a device has none, it does nothing.
class ForceFeedback {
public:
    /// `joystick` must outlive it.
    explicit ForceFeedback(SDL_Joystick* joystick);

    /// From -1 to 1, toward the low end of the steering axis.
    void push(float force);
    float force() const { return force_; }

private:
    std::unique_ptr<SDL_Haptic, decltype(&SDL_HapticClose)> haptic_{nullptr, SDL_HapticClose};
    int effect_ = -1;
    float force_ = 0;
};

}  // namespace malecon
