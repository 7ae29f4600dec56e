// Gamepads and wheels, through SDL's virtual joysticks.
#include <doctest/doctest.h>

#include "desktop/input/joysticks.hpp"

namespace malecon {
namespace {

constexpr int low = SDL_JOYSTICK_AXIS_MIN;
constexpr int high = SDL_JOYSTICK_AXIS_MAX;

struct Bench {
    Bench() { SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); }

    void plug_in(SDL_JoystickType type, int axes) {
        index = SDL_JoystickAttachVirtual(type, axes, SDL_CONTROLLER_BUTTON_MAX, 0);
        REQUIRE(index >= 0);
        read();
    }
    const Joysticks::Device& device() const { return joysticks.devices().begin()->second; }
    Controls move(int axis, int value) {
        SDL_JoystickSetVirtualAxis(device().joystick.get(), axis, static_cast<Sint16>(value));
        return read().controls;
    }
    Input read() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;)
            if (const std::optional<Action> action = joysticks.handle(event))
                actions.push_back(*action);
        return joysticks.read(calibrations);
    }
    /// Moves each control to its end and back, as the screen asks.
    void calibrate(const WheelCalibration& truth) {
        Calibrator calibrator;
        for (const AxisRange& range : {truth.steering, truth.throttle, truth.brake}) {
            calibrator.watch(device().axes.values());
            CHECK_FALSE(calibrator.found());
            for (const int value : {range.full, range.rest}) {
                move(range.axis, value);
                calibrator.watch(device().axes.values());
            }
            calibrator.accept();
        }
        CHECK(calibrator.result() == truth);
        calibrations[device().guid] = calibrator.result();
    }

    Joysticks joysticks;
    Joysticks::Calibrations calibrations;
    std::vector<Action> actions;
    int index = -1;
};

TEST_CASE("a gamepad drives from when it is plugged in until it is pulled out") {
    Bench bench;
    bench.plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX);
    bench.move(SDL_CONTROLLER_AXIS_TRIGGERLEFT, low);
    CHECK(bench.move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, low) == Controls());
    CHECK(bench.move(SDL_CONTROLLER_AXIS_LEFTX, 2000) == Controls());
    CHECK(bench.move(SDL_CONTROLLER_AXIS_LEFTX, low).steering == 1);
    CHECK(bench.move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, high).throttle == 1);
    SDL_JoystickSetVirtualButton(bench.device().joystick.get(), SDL_CONTROLLER_BUTTON_Y, 1);
    bench.read();
    CHECK(bench.actions == std::vector{Action::change_camera});

    SDL_JoystickDetachVirtual(bench.index);
    CHECK(bench.read().controls == Controls());
    CHECK(bench.joysticks.devices().empty());
}

TEST_CASE("a wheel is learnt with its pedals separate or inverted or combined") {
    WheelCalibration truth{.steering = {0, 0, -20'000}, .throttle = {}, .brake = {}};
    SUBCASE("separate") { truth.throttle = {1, low, high}, truth.brake = {2, low, high}; }
    SUBCASE("inverted") { truth.throttle = {2, high, low}, truth.brake = {3, high, low}; }
    SUBCASE("combined") { truth.throttle = {1, 0, low}, truth.brake = {1, 0, high}; }
    Bench bench;
    bench.plug_in(SDL_JOYSTICK_TYPE_WHEEL, 4);
    CHECK(bench.move(0, 0) == Controls());
    bench.calibrate(truth);

    CHECK(bench.read().controls == Controls());
    CHECK(bench.move(truth.throttle.axis, truth.throttle.full) == Controls{.throttle = 1});
    bench.move(truth.throttle.axis, truth.throttle.rest);
    CHECK(bench.move(truth.brake.axis, truth.brake.full) == Controls{.brake = 1});
    CHECK(bench.move(0, 10'000).steering == -0.5f);

    // Plugged in again, every pedal reports the middle of its travel until it is touched.
    SDL_JoystickDetachVirtual(bench.index);
    bench.read();
    bench.plug_in(SDL_JOYSTICK_TYPE_WHEEL, 4);
    CHECK(bench.read().controls == Controls());
    CHECK(bench.move(truth.throttle.axis, truth.throttle.full).throttle == 1);
}

}  // namespace
}  // namespace malecon
