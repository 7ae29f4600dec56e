// Steering wheels and pedals, which every maker wires to the joystick's axes in another way.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/traffic/road_plan.hpp>

#include <span>

namespace malecon {

/// One use of an axis. Inverted pedals have `full` below `rest`; combined ones share an axis.
struct AxisRange {
    int axis = 0;
    int rest = 0;
    int full = 0;
    bool operator==(const AxisRange&) const = default;
};

struct WheelCalibration {
    AxisRange steering;  // toward the left
    AxisRange throttle;
    AxisRange brake;
    bool operator==(const WheelCalibration&) const = default;
};

/// The axes of one device.
class Axes {
public:
    /// Takes the values as the device reports them now.
    void update(std::span<const int> values);
    /// Many devices report the middle of a pedal's travel until it is first touched, so an axis
    /// that has never moved counts as at rest.
    Controls controls(const WheelCalibration& calibration) const;
    std::span<const int> values() const { return values_; }

private:
    float share_of(const AxisRange& range) const;

    std::vector<int> first_;
    std::vector<int> values_;
    std::vector<bool> has_moved_;
};

/// Learns a device from the user, who moves one control to its end and back at each step.
class Calibrator {
public:
    enum class Step : std::uint8_t { steering, throttle, brake, done };

    Step step() const { return step_; }
    void watch(std::span<const int> values);
    /// The control that has been moved far enough and let go, if any.
    std::optional<AxisRange> found() const;
    /// Takes what was found, and goes on to the next step.
    void accept();
    const WheelCalibration& result() const { return result_; }

private:
    Step step_ = Step::steering;
    WheelCalibration result_;
    std::vector<int> values_;
    std::vector<glm::ivec2> extremes_;
};

}  // namespace malecon
