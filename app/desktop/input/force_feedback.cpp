#include "force_feedback.hpp"

#include <algorithm>

namespace malecon {
namespace {

/// SDL names the direction that a force comes from. It runs out by itself, so a program that hangs
/// leaves the wheel free.
SDL_HapticEffect effect_of(float force) {
    SDL_HapticEffect effect{};
    effect.constant.type = SDL_HAPTIC_CONSTANT;
    effect.constant.direction = {SDL_HAPTIC_CARTESIAN, {1, 0, 0}};
    effect.constant.length = 300;  // milliseconds
    effect.constant.level = static_cast<Sint16>(force * SDL_JOYSTICK_AXIS_MAX);
    return effect;
}

}  // namespace

ForceFeedback::ForceFeedback(SDL_Joystick* joystick) {
    if (SDL_JoystickIsHaptic(joystick) == SDL_TRUE)
        haptic_.reset(SDL_HapticOpenFromJoystick(joystick));
    if (!haptic_) return;
    SDL_HapticSetAutocenter(haptic_.get(), 0);
    SDL_HapticEffect effect = effect_of(0);
    effect_ = SDL_HapticNewEffect(haptic_.get(), &effect);
}

void ForceFeedback::push(float force) {
    force_ = std::clamp(force, -1.0f, 1.0f);
    if (effect_ < 0) return;
    SDL_HapticEffect effect = effect_of(force_);
    SDL_HapticUpdateEffect(haptic_.get(), effect_, &effect);
    SDL_HapticRunEffect(haptic_.get(), effect_, 1);
}

}  // namespace malecon
