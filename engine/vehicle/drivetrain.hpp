// The engine and the gearbox. The clutch works by itself, so the engine never stalls.
#pragma once

#include <malecon/engine/driver_state.hpp>

#include "car_spec.hpp"

namespace malecon {

class Drivetrain {
public:
    /// `spec` must outlive it. It starts in a gear to suit `speed`.
    Drivetrain(const CarSpec& spec, float speed);

    /// For one tick, at `speed` metres a second. It settles the gear, and what the two pedals mean.
    void work(const Controls& controls, float speed);
    /// Newton metres on the driven axle, whose wheels have `spin`.
    float torque(float spin) const { return torque_with(throttle_, spin); }
    float torque_with(float throttle, float spin) const;

    /// From 1 up; 0 in neutral and -1 in reverse.
    int gear() const { return gear_; }
    /// These three are from 0 to 1.
    float throttle() const { return throttle_; }
    float brake() const { return brake_; }
    float revs() const { return revs_; }

private:
    float ratio_of(int gear) const;
    /// The share of the redline at which the engine would turn.
    float pace_in(int gear, float speed) const;
    void shift_to(int gear);
    void shift_by_hand(int gear, int highest, float speed);
    void shift_by_itself(float speed);

    const CarSpec* spec_;
    int gear_ = 1;
    float shifting_ = 0;  // seconds left
    float throttle_ = 0;
    float brake_ = 0;
    float revs_ = 0;
};

}  // namespace malecon
