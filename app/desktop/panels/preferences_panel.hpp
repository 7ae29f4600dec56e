#pragma once

#include "desktop/input/joysticks.hpp"
#include "desktop/preferences.hpp"
#include "vehicle/car_spec.hpp"

namespace malecon {

class PreferencesPanel {
public:
    /// The time of day, and the rest under a heading, in the present panel.
    /// `weather` is null where it cannot be changed.
    void show(Preferences& preferences, const Joysticks& joysticks, Weather* weather);
    /// The calibration screen, if one is open.
    void show_calibration(Preferences& preferences, const Joysticks& joysticks);
    bool is_calibrating() const { return calibration_.has_value(); }

private:
    std::vector<std::string> cars_ = built_in_cars();
    std::optional<Calibrator> calibration_;
};

}  // namespace malecon
