// All that the driver touches and hears: keys, wheels, levers and the speaker.
#pragma once

#include "desktop/input/joysticks.hpp"
#include "desktop/input/stalks.hpp"
#include "desktop/sound/speaker.hpp"
#include "drive.hpp"
#include "preferences.hpp"

namespace malecon {

class Cab {
public:
    /// `preferences` must outlive it.
    Cab(const Preferences& preferences, bool has_sound);

    /// For a new drive on that stage. Throws InputError if one of its sounds cannot be read.
    void make_ready(const Stage& stage);
    /// Returns what the event asks of the window, if anything.
    std::optional<Action> handle(const SDL_Event& event);
    /// Gives a drive one tick of the controls, and the driver its sound and the feel of the wheel.
    void tick(Drive& drive);
    /// For a frame in which no time passes.
    void rest();
    /// Whether the response button has been pressed since the last tick or call.
    bool take_press() { return std::exchange(is_pressed_, false); }

    const Keyboard& keyboard() const { return keyboard_; }
    const Joysticks& joysticks() const { return joysticks_; }

    bool is_calibrating = false;  // wheels and levers then do nothing
    bool is_left = false;         // while the user flies about, it is silent and limp

private:
    const Preferences& preferences_;
    Keyboard keyboard_;
    Stalks stalks_;
    Joysticks joysticks_;
    std::optional<Speaker> speaker_;
    std::map<std::string, std::vector<float>> clips_;  // from the scenario's files
    bool is_pressed_ = false;
};

}  // namespace malecon
