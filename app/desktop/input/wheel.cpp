#include "wheel.hpp"

#include <algorithm>

namespace malecon {
namespace {

constexpr int jitter = 600;           // of the 65,536 steps of an axis
constexpr int least_travel = 8000;    //
constexpr float pedal_slack = 0.04f;  // of its travel

}  // namespace

bool WheelCalibration::uses(const std::string& device) const {
    return throttle.device == device || brake.device == device ||
           std::ranges::any_of(buttons,
                               [&](const auto& entry) { return entry.second.device == device; });
}

void Readings::update(std::span<const int> values) {
    values_.assign(values.begin(), values.end());
    if (first_.empty()) first_ = values_;
    has_moved_.resize(values_.size());
    for (std::size_t i = 0; i < values_.size(); ++i)
        if (std::abs(values_[i] - first_[i]) > jitter) has_moved_[i] = true;
}

float Readings::share_of(const AxisRange& range) const {
    if (range.axis >= std::ssize(values_) || !has_moved_[range.axis] || range.full == range.rest)
        return 0;
    return static_cast<float>(values_[range.axis] - range.rest) /
           static_cast<float>(range.full - range.rest);
}

Controls controls_of(const std::string& wheel, const WheelCalibration& rig,
                     const AllReadings& devices) {
    const auto readings_of = [&](const std::string& device) {
        const auto found = devices.find(device.empty() ? wheel : device);
        return found == devices.end() ? nullptr : &found->second;
    };
    const auto share_of = [&](const AxisRange& range) {
        return readings_of(range.device) != nullptr ? readings_of(range.device)->share_of(range)
                                                    : 0;
    };
    const auto pedal = [&](const AxisRange& range) {
        return std::clamp((share_of(range) - pedal_slack) / (1 - pedal_slack), 0.0f, 1.0f);
    };
    Controls controls{.throttle = pedal(rig.throttle),
                      .brake = pedal(rig.brake),
                      .steering = std::clamp(share_of(rig.steering), -1.0f, 1.0f),
                      .has_wheel = true,
                      .has_pedals = readings_of(rig.brake.device) != nullptr};
    if (const auto horn = rig.buttons.find(Lever::horn); horn != rig.buttons.end())
        if (const Readings* readings = readings_of(horn->second.device))
            controls.horn = horn->second.number < std::ssize(readings->buttons) &&
                            readings->buttons[horn->second.number];
    return controls;
}

void Calibrator::watch(const AllReadings& devices) {
    for (const auto& [guid, readings] : devices) {
        const std::string device = guid == wheel_ ? "" : guid;
        for (int axis = 0; axis < std::ssize(readings.values()); ++axis) {
            const int value = readings.values()[axis];
            Travel& travel = travels_.try_emplace({device, axis}, Travel{value, glm::ivec2(value)})
                                 .first->second;
            travel = {value,
                      {std::min(travel.extremes.x, value), std::max(travel.extremes.y, value)}};
        }
        // A gear lever may hold a button down all the time.
        std::vector<bool>& before =
            buttons_before_.try_emplace(guid, readings.buttons).first->second;
        for (std::size_t i = 0; i < std::min(before.size(), readings.buttons.size()); ++i)
            if (readings.buttons[i] && !before[i]) pressed_ = {static_cast<int>(i), device};
        before = readings.buttons;
    }
}

std::optional<AxisRange> Calibrator::found_axis() const {
    std::optional<AxisRange> best;
    int longest = least_travel;
    for (const auto& [key, travel] : travels_) {
        const auto& [device, axis] = key;
        if (step_ == 0 ? !device.empty() : device.empty() && axis == result_.steering.axis)
            continue;
        for (const int extreme : {travel.extremes.x, travel.extremes.y})
            if (std::abs(extreme - travel.now) > longest) {
                longest = std::abs(extreme - travel.now);
                best = {axis, travel.now, extreme, device};
            }
    }
    return best;
}

void Calibrator::accept() {
    if (is_done() || (step_ < axis_steps && !has_found())) return;
    if (step_ < axis_steps)
        *std::array{&result_.steering, &result_.throttle, &result_.brake}[step_] = *found_axis();
    else if (pressed_)
        result_.buttons[static_cast<Lever>(step_ - axis_steps)] = *pressed_;
    ++step_;
    pressed_.reset();
    for (auto& [key, travel] : travels_) travel.extremes = glm::ivec2(travel.now);
}

}  // namespace malecon
