// Steering wheels, pedals and levers, which every maker wires to a joystick in another way, or to
// several.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/traffic/road_plan.hpp>

#include <map>
#include <span>

namespace malecon {

/// One use of an axis. Inverted pedals have `full` below `rest`; combined ones share an axis.
struct AxisRange {
    int axis = 0;
    int rest = 0;
    int full = 0;
    std::string device{};  // its GUID; empty for the wheel itself
    bool operator==(const AxisRange&) const = default;
};

struct Button {
    int number = 0;
    std::string device{};  // likewise
    bool operator==(const Button&) const = default;
};

enum class Lever : std::uint8_t {
    shift_up,
    shift_down,
    indicate_left,
    indicate_right,
    horn,
    main_beam,
    respond
};
constexpr std::size_t lever_count = 7;

struct WheelCalibration {
    AxisRange steering;  // toward the left
    AxisRange throttle;
    AxisRange brake;
    std::map<Lever, Button> buttons{};
    bool operator==(const WheelCalibration&) const = default;

    bool uses(const std::string& device) const;
};

/// The axes and buttons of one device.
class Readings {
public:
    /// Takes the axes as the device reports them now.
    void update(std::span<const int> values);
    /// Many devices report the middle of a pedal's travel until it is first touched, so an axis
    /// that has never moved counts as at rest.
    float share_of(const AxisRange& range) const;
    std::span<const int> values() const { return values_; }

    std::vector<bool> buttons;

private:
    std::vector<int> first_;
    std::vector<int> values_;
    std::vector<bool> has_moved_;
};

/// By GUID.
using AllReadings = std::map<std::string, Readings>;

/// Of a rig whose steering wheel is `wheel`. What is on a device that is not there stays at rest.
Controls controls_of(const std::string& wheel, const WheelCalibration& rig,
                     const AllReadings& devices);

/// Learns a rig from the user, who works one control at each step: three axes, and then the levers.
class Calibrator {
public:
    static constexpr std::size_t axis_steps = 3;

    explicit Calibrator(std::string wheel) : wheel_(std::move(wheel)) {}

    const std::string& wheel() const { return wheel_; }
    std::size_t step() const { return step_; }
    bool is_done() const { return step_ == axis_steps + lever_count; }
    void watch(const AllReadings& devices);
    /// Whether an axis has been moved far enough and let go, or a button pressed.
    bool has_found() const {
        return step_ < axis_steps ? found_axis().has_value() : pressed_.has_value();
    }
    /// Takes what was found, and goes on to the next step. A lever may be left out.
    void accept();
    const WheelCalibration& result() const { return result_; }

private:
    struct Travel {
        int now;
        glm::ivec2 extremes;
    };

    std::optional<AxisRange> found_axis() const;

    std::string wheel_;
    std::size_t step_ = 0;
    WheelCalibration result_;
    std::map<std::pair<std::string, int>, Travel> travels_;  // by device, as in AxisRange, and axis
    std::map<std::string, std::vector<bool>> buttons_before_;
    std::optional<Button> pressed_;
};

}  // namespace malecon
