#include "drivetrain.hpp"

#include <malecon/traffic/clock.hpp>

#include <algorithm>

namespace malecon {

Drivetrain::Drivetrain(const CarSpec& spec, float speed) : spec_(&spec) {
    while (gear_ < std::ssize(spec.gears) && pace_in(gear_, speed) > 0.55f) ++gear_;
}

void Drivetrain::work(const Controls& controls, float speed) {
    constexpr float standing = 0.15f;  // metres a second
    shifting_ -= tick_seconds;
    // Without pedals or a gear lever, the brake held at a standstill reverses, and the two swap
    // their jobs.
    const bool brake_reverses = !controls.has_pedals && !controls.shifts_by_hand;
    if (brake_reverses && std::abs(speed) < standing && controls.brake != controls.throttle &&
        !controls.handbrake)
        gear_ = controls.brake > controls.throttle ? -1 : 1;
    const bool are_swapped = brake_reverses && gear_ < 0;
    throttle_ = are_swapped ? controls.brake : controls.throttle;
    brake_ = are_swapped ? controls.throttle : controls.brake;

    if (controls.shifts_by_hand) {
        shift_by_hand(gear_ + controls.shift, static_cast<int>(spec_->gears.size()), speed);
    } else {
        if (controls.shift != 0 && gear_ <= 1) shift_by_hand(controls.shift, 1, speed);
        shift_by_itself(speed);
    }
    const float engine =
        std::max(pace_in(gear_, speed),
                 spec_->idle / spec_->redline + (gear_ == 0 ? 0.8f : 0.25f) * throttle_);
    const float share = (engine * spec_->redline - spec_->idle) / (spec_->redline - spec_->idle);
    revs_ = std::lerp(revs_, std::clamp(share, 0.0f, 1.0f), 0.15f);
}

float Drivetrain::torque_with(float throttle, float spin) const {
    constexpr float efficiency = 0.88f;
    constexpr float drag = 0.13f;      // of its best torque, at the redline
    constexpr float fastest_back = 7;  // metres a second
    const float ratio = ratio_of(gear_);
    const float geared = spin * ratio;
    const float engine =
        std::max(geared, std::lerp(spec_->idle, 0.6f * spec_->torque_at, throttle));
    const float off_peak = (engine - spec_->torque_at) / spec_->redline;
    const float limiter = std::min((spec_->redline - engine) / (0.03f * spec_->redline),
                                   gear_ < 0 ? fastest_back + spin * spec_->wheel_radius : 1);
    const float pull = throttle * std::max(1 - 1.3f * off_peak * off_peak, 0.3f) *
                       std::clamp(limiter, 0.0f, 1.0f) * (shifting_ > 0 ? 0.35f : 1);
    const float holding_back =
        (1 - throttle) * drag * std::max(geared - spec_->idle, 0.0f) / spec_->redline;
    return (pull - holding_back) * spec_->torque * ratio * efficiency;
}

float Drivetrain::ratio_of(int gear) const {
    if (gear == 0) return 0;
    return gear < 0 ? -spec_->gears.front() : spec_->gears[gear - 1];
}

float Drivetrain::pace_in(int gear, float speed) const {
    return speed / spec_->wheel_radius * ratio_of(gear) / spec_->redline;
}

void Drivetrain::shift_to(int gear) {
    constexpr float shift_seconds = 0.3f;
    if (gear != gear_) shifting_ = shift_seconds;
    gear_ = gear;
}

/// It refuses a gear that would wreck the engine, or that goes against the way that the car rolls.
void Drivetrain::shift_by_hand(int gear, int highest, float speed) {
    gear = std::clamp(gear, -1, highest);
    if (pace_in(gear, speed) <= 1.05f && pace_in(gear, speed) > -0.08f) shift_to(gear);
}

/// The harder it is driven, the later it changes up.
void Drivetrain::shift_by_itself(float speed) {
    const float change_up_at = 0.5f + 0.44f * throttle_;
    if (gear_ == 0) gear_ = 1;
    if (gear_ < 0 || shifting_ > 0) return;
    if (gear_ < std::ssize(spec_->gears) && pace_in(gear_, speed) > change_up_at)
        shift_to(gear_ + 1);
    else if (gear_ > 1 && pace_in(gear_ - 1, speed) < change_up_at - 0.22f)
        --gear_;
}

}  // namespace malecon
