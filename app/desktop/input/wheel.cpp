#include "wheel.hpp"

#include <algorithm>

namespace malecon {
namespace {

constexpr int jitter = 600;           // of the 65,536 steps of an axis
constexpr int least_travel = 8000;    //
constexpr float pedal_slack = 0.04f;  // of its travel

}  // namespace

void Axes::update(std::span<const int> values) {
    values_.assign(values.begin(), values.end());
    if (first_.empty()) first_ = values_;
    has_moved_.resize(values_.size());
    for (std::size_t i = 0; i < values_.size(); ++i)
        if (std::abs(values_[i] - first_[i]) > jitter) has_moved_[i] = true;
}

float Axes::share_of(const AxisRange& range) const {
    if (range.axis >= std::ssize(values_) || !has_moved_[range.axis] || range.full == range.rest)
        return 0;
    return static_cast<float>(values_[range.axis] - range.rest) /
           static_cast<float>(range.full - range.rest);
}

Controls Axes::controls(const WheelCalibration& calibration) const {
    const auto pedal = [&](const AxisRange& range) {
        return std::clamp((share_of(range) - pedal_slack) / (1 - pedal_slack), 0.0f, 1.0f);
    };
    return {pedal(calibration.throttle), pedal(calibration.brake),
            std::clamp(share_of(calibration.steering), -1.0f, 1.0f)};
}

void Calibrator::watch(std::span<const int> values) {
    values_.assign(values.begin(), values.end());
    for (std::size_t i = extremes_.size(); i < values.size(); ++i)
        extremes_.emplace_back(values[i]);
    for (std::size_t i = 0; i < values.size(); ++i)
        extremes_[i] = {std::min(extremes_[i].x, values[i]), std::max(extremes_[i].y, values[i])};
}

std::optional<AxisRange> Calibrator::found() const {
    std::optional<AxisRange> best;
    int longest = least_travel;
    for (int axis = 0; axis < std::ssize(values_); ++axis) {
        if (step_ != Step::steering && axis == result_.steering.axis) continue;
        for (const int extreme : {extremes_[axis].x, extremes_[axis].y})
            if (std::abs(extreme - values_[axis]) > longest) {
                longest = std::abs(extreme - values_[axis]);
                best = {axis, values_[axis], extreme};
            }
    }
    return best;
}

void Calibrator::accept() {
    const std::optional<AxisRange> range = found();
    if (!range || step_ == Step::done) return;
    *std::array{&result_.steering, &result_.throttle, &result_.brake}[index_of(step_)] = *range;
    step_ = static_cast<Step>(index_of(step_) + 1);
    extremes_.clear();
    watch(std::vector(values_));
}

}  // namespace malecon
