#pragma once

#include "desktop/input/joysticks.hpp"
#include "desktop/preferences.hpp"

namespace malecon {

class PreferencesPanel {
public:
    /// The time of day, and the rest under a heading, in the present panel.
    void show(Preferences& preferences, const Joysticks& joysticks);
    /// The calibration screen, if one is open.
    void show_calibration(Preferences& preferences, const Joysticks& joysticks);
    bool is_calibrating() const { return calibration_.has_value(); }

private:
    struct Calibration {
        SDL_JoystickID device;
        Calibrator calibrator;
    };
    std::optional<Calibration> calibration_;
};

}  // namespace malecon
