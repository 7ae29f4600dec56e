#include "cab.hpp"

#include "session/stage_parts.hpp"

namespace malecon {

Cab::Cab(const Preferences& preferences, bool has_sound) : preferences_(preferences) {
    if (has_sound) speaker_.emplace();
}

void Cab::make_ready(const Stage& stage) {
    std::map<std::string, std::vector<float>> clips;
    for (const auto& [name, path] : stage.parts().sounds) clips[name] = read_clip(path);
    clips_ = std::move(clips);
    stalks_ = {};
}

std::optional<Action> Cab::handle(const SDL_Event& event) {
    const std::optional<Action> by_key = keyboard_.handle(event);
    const std::optional<Action> by_button = joysticks_.handle(event, preferences_.wheels);
    for (const std::optional<Lever> lever :
         {lever_of_key(event), joysticks_.lever_in(event, preferences_.wheels)}) {
        if (!lever || is_calibrating) continue;
        stalks_.work(*lever);
        is_pressed_ = is_pressed_ || lever == Lever::respond;
    }
    return by_key ? by_key : by_button;
}

void Cab::tick(Drive& drive) {
    const Input from_joysticks = joysticks_.read(preferences_.wheels);
    Input input = combined(keyboard_.take_input(), is_calibrating ? Input() : from_joysticks);
    input.controls.shifts_by_hand = preferences_.manual_gears;
    input.presses_button = take_press();
    stalks_.apply(input.controls, drive.session().shown_driver().car);
    drive.tick(input);

    const DriverState& now = drive.session().shown_driver();
    const bool is_in_hand = !now.is_on_autopilot && !is_calibrating && !is_left;
    joysticks_.push_wheels(is_in_hand ? now.steering_force * preferences_.wheel_force : 0,
                           preferences_.wheels);
    if (now.is_tour || !speaker_) return;
    speaker_->hear({is_left ? 0 : preferences_.volume, now.revs, now.throttle,
                    std::abs(now.car.speed), now.skid, now.impact,
                    now.controls.horn ? 1.0f : 0.0f});
    if (const std::string& sound = drive.session().directions().sound; !sound.empty())
        speaker_->announce(clips_.contains(sound) ? clips_.at(sound) : built_in_clip(sound));
}

void Cab::rest() {
    if (speaker_) speaker_->hear({});
    joysticks_.read(preferences_.wheels);  // for a calibration
}

}  // namespace malecon
