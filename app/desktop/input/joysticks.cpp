#include "joysticks.hpp"

#include <algorithm>

namespace malecon {
namespace {

constexpr std::array buttons{std::pair{SDL_CONTROLLER_BUTTON_Y, Action::change_camera},
                             std::pair{SDL_CONTROLLER_BUTTON_X, Action::flip_algorithm},
                             std::pair{SDL_CONTROLLER_BUTTON_B, Action::return_to_road},
                             std::pair{SDL_CONTROLLER_BUTTON_BACK, Action::next_xray},
                             std::pair{SDL_CONTROLLER_BUTTON_START, Action::pause}};

constexpr std::array pad_levers{std::pair{SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Lever::shift_up},
                                std::pair{SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Lever::shift_down},
                                std::pair{SDL_CONTROLLER_BUTTON_DPAD_LEFT, Lever::indicate_left},
                                std::pair{SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Lever::indicate_right},
                                std::pair{SDL_CONTROLLER_BUTTON_DPAD_UP, Lever::main_beam},
                                std::pair{SDL_CONTROLLER_BUTTON_RIGHTSTICK, Lever::respond}};

Input input_of(SDL_GameController* pad) {
    const auto axis = [&](SDL_GameControllerAxis which, float slack) {
        const float value =
            static_cast<float>(SDL_GameControllerGetAxis(pad, which)) / SDL_JOYSTICK_AXIS_MAX;
        return std::copysign(std::clamp((std::abs(value) - slack) / (1 - slack), 0.0f, 1.0f),
                             value);
    };
    const float stick = -axis(SDL_CONTROLLER_AXIS_LEFTX, 0.12f);
    const bool looks_back = axis(SDL_CONTROLLER_AXIS_RIGHTY, 0.7f) > 0;
    return {{.throttle = axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.03f),
             .brake = axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0.03f),
             .steering = stick * std::sqrt(std::abs(stick)),  // finer near the middle
             .handbrake = SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_A) != 0,
             .horn = SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN) != 0},
            looks_back ? look_back : -axis(SDL_CONTROLLER_AXIS_RIGHTX, 0.2f) * look_aside};
}

}  // namespace

Joysticks::~Joysticks() {
    devices_.clear();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER | SDL_INIT_HAPTIC);
}

std::optional<Action> Joysticks::handle(const SDL_Event& event, const Calibrations& calibrations) {
    if (event.type == SDL_JOYDEVICEADDED) open(event.jdevice.which);
    if (event.type == SDL_JOYDEVICEREMOVED && devices_.contains(event.jdevice.which)) {
        readings_.erase(devices_.at(event.jdevice.which).guid);
        devices_.erase(event.jdevice.which);
    }
    if (event.type != SDL_CONTROLLERBUTTONDOWN || !devices_.contains(event.cbutton.which) ||
        is_in_a_rig(devices_.at(event.cbutton.which), calibrations))
        return std::nullopt;
    for (const auto& [button, action] : buttons)
        if (event.cbutton.button == button) return action;
    return std::nullopt;
}

std::optional<Lever> Joysticks::lever_in(const SDL_Event& event,
                                         const Calibrations& calibrations) const {
    const bool is_of_a_pad = event.type == SDL_CONTROLLERBUTTONDOWN;
    if (!is_of_a_pad && event.type != SDL_JOYBUTTONDOWN) return std::nullopt;
    const auto device = devices_.find(is_of_a_pad ? event.cbutton.which : event.jbutton.which);
    if (device == devices_.end() || is_of_a_pad == is_in_a_rig(device->second, calibrations))
        return std::nullopt;
    if (is_of_a_pad) {
        for (const auto& [button, lever] : pad_levers)
            if (event.cbutton.button == button) return lever;
        return std::nullopt;
    }
    for (const auto& [wheel, rig] : calibrations)
        for (const auto& [lever, button] : rig.buttons)
            if (button.number == event.jbutton.button &&
                (button.device.empty() ? wheel : button.device) == device->second.guid)
                return lever;
    return std::nullopt;
}

bool Joysticks::is_in_a_rig(const Device& device, const Calibrations& calibrations) const {
    return std::ranges::any_of(calibrations, [&](const auto& entry) {
        return entry.first == device.guid ||
               (readings_.contains(entry.first) && entry.second.uses(device.guid));
    });
}

void Joysticks::open(int index) {
    Device device;
    device.joystick.reset(SDL_JoystickOpen(index));
    if (!device.joystick) return;  // it is gone again
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(device.joystick.get()), guid.data(), guid.size());
    device.guid = guid.data();
    const char* name = SDL_JoystickName(device.joystick.get());
    device.name = name != nullptr ? name : device.guid;
    if (SDL_JoystickGetDeviceType(index) != SDL_JOYSTICK_TYPE_WHEEL)
        device.pad.reset(SDL_GameControllerOpen(index));
    const SDL_JoystickID id = SDL_JoystickInstanceID(device.joystick.get());
    devices_.insert_or_assign(id, std::move(device));
}

Input Joysticks::read(const Calibrations& calibrations) {
    for (const auto& [id, device] : devices_) {
        SDL_Joystick* joystick = device.joystick.get();
        std::vector<int> values(std::max(SDL_JoystickNumAxes(joystick), 0));
        for (int i = 0; i < std::ssize(values); ++i) values[i] = SDL_JoystickGetAxis(joystick, i);
        Readings& readings = readings_[device.guid];
        readings.update(values);
        readings.buttons.resize(std::max(SDL_JoystickNumButtons(joystick), 0));
        for (int i = 0; i < std::ssize(readings.buttons); ++i)
            readings.buttons[i] = SDL_JoystickGetButton(joystick, i) != 0;
    }
    Input all;
    for (const auto& [id, device] : devices_) {
        if (const auto rig = calibrations.find(device.guid); rig != calibrations.end())
            all = combined(all, {controls_of(device.guid, rig->second, readings_)});
        else if (device.pad && !is_in_a_rig(device, calibrations))
            all = combined(input_of(device.pad.get()), all);
    }
    return all;
}

void Joysticks::push_wheels(float force, const Calibrations& calibrations) {
    for (auto& [id, device] : devices_) {
        const auto rig = calibrations.find(device.guid);
        if (rig == calibrations.end()) continue;
        if (!device.motor) device.motor.emplace(device.joystick.get());
        device.motor->push(rig->second.steering.full < rig->second.steering.rest ? force : -force);
    }
}

Input combined(const Input& one, const Input& other) {
    const Controls& a = one.controls;
    const Controls& b = other.controls;
    const Controls& steered = std::abs(a.steering) > std::abs(b.steering) ? a : b;
    return {{.throttle = std::max(a.throttle, b.throttle),
             .brake = std::max(a.brake, b.brake),
             .steering = steered.steering,
             .handbrake = a.handbrake || b.handbrake,
             .has_wheel = steered.has_wheel,
             .has_pedals = (a.throttle + a.brake > b.throttle + b.brake ? a : b).has_pedals,
             .horn = a.horn || b.horn},
            std::abs(one.look) > std::abs(other.look) ? one.look : other.look};
}

}  // namespace malecon
