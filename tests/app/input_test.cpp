// Gamepads and wheels, through SDL's virtual joysticks.
#include <doctest/doctest.h>

#include "desktop/input/joysticks.hpp"
#include "desktop/input/stalks.hpp"
#include "support/scenes.hpp"
#include "vehicle/player.hpp"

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
    /// The first that was plugged in, or else the last.
    const Joysticks::Device& device(bool is_first = true) const {
        return is_first ? joysticks.devices().begin()->second
                        : joysticks.devices().rbegin()->second;
    }
    Controls move(int axis, int value, bool is_first = true) {
        SDL_JoystickSetVirtualAxis(device(is_first).joystick.get(), axis,
                                   static_cast<Sint16>(value));
        return read().controls;
    }
    Controls press(const Button& button, bool is_down) {
        SDL_JoystickSetVirtualButton(device(button.device.empty()).joystick.get(), button.number,
                                     is_down ? 1 : 0);
        return read().controls;
    }
    Input read() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (const std::optional<Action> action = joysticks.handle(event, calibrations))
                actions.push_back(*action);
            if (const std::optional<Lever> lever = joysticks.lever_in(event, calibrations))
                levers.push_back(*lever);
        }
        return joysticks.read(calibrations);
    }
    /// Works each control, as the screen asks.
    void calibrate(const WheelCalibration& truth) {
        Calibrator calibrator(device().guid);
        for (const AxisRange& range : {truth.steering, truth.throttle, truth.brake}) {
            calibrator.watch(joysticks.readings());
            CHECK_FALSE(calibrator.has_found());
            for (const int value : {range.full, range.rest}) {
                move(range.axis, value, range.device.empty());
                calibrator.watch(joysticks.readings());
            }
            calibrator.accept();
        }
        for (; !calibrator.is_done(); calibrator.accept())
            if (const auto button = truth.buttons.find(
                    static_cast<Lever>(calibrator.step() - Calibrator::axis_steps));
                button != truth.buttons.end())
                for (const bool is_down : {true, false}) {
                    press(button->second, is_down);
                    calibrator.watch(joysticks.readings());
                }
        CHECK(calibrator.result() == truth);
        calibrations[device().guid] = calibrator.result();
    }

    Joysticks joysticks;
    Joysticks::Calibrations calibrations;
    std::vector<Action> actions;
    std::vector<Lever> levers;
    int index = -1;
};

constexpr Controls on_a_rig(float throttle = 0, float brake = 0) {
    return {.throttle = throttle, .brake = brake, .has_wheel = true, .has_pedals = true};
}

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

    CHECK(bench.read().controls == on_a_rig());
    CHECK(bench.move(truth.throttle.axis, truth.throttle.full) == on_a_rig(1));
    bench.move(truth.throttle.axis, truth.throttle.rest);
    CHECK(bench.move(truth.brake.axis, truth.brake.full) == on_a_rig(0, 1));
    CHECK(bench.move(0, 10'000).steering == -0.5f);

    // Plugged in again, every pedal reports the middle of its travel until it is touched.
    SDL_JoystickDetachVirtual(bench.index);
    bench.read();
    bench.plug_in(SDL_JOYSTICK_TYPE_WHEEL, 4);
    CHECK(bench.read().controls == on_a_rig());
    CHECK(bench.move(truth.throttle.axis, truth.throttle.full).throttle == 1);
}

TEST_CASE("a wheel and pedals and a gear lever work together from two devices") {
    Bench bench;
    bench.plug_in(SDL_JOYSTICK_TYPE_WHEEL, 2);
    bench.plug_in(SDL_JOYSTICK_TYPE_THROTTLE, 3);
    const std::string pedals = bench.device(false).guid;
    REQUIRE(pedals != bench.device().guid);
    bench.calibrate(
        {{0, 0, low},
         {0, high, low, pedals},
         {2, high, low, pedals},
         {{Lever::shift_up, {3, pedals}}, {Lever::indicate_left, {3}}, {Lever::horn, {5}}}});
    bench.move(0, low / 2);
    const Controls both = bench.move(0, low, false);
    CHECK(both.steering == 0.5f);
    CHECK(both.throttle == 1);
    CHECK(both.has_pedals);
    bench.levers.clear();
    bench.press({3, pedals}, true);
    bench.press({3}, true);
    CHECK(bench.levers == std::vector{Lever::shift_up, Lever::indicate_left});
    CHECK(bench.press({5}, true).horn);

    // Without its pedals, the wheel still steers and the keys can reverse.
    SDL_JoystickDetachVirtual(bench.index);
    const Controls alone = bench.read().controls;
    CHECK((alone.steering == 0.5f && alone.throttle == 0 && !alone.has_pedals));
}

TEST_CASE("the wheel is pushed out of a bend and hardly on ice and not at rest") {
    const City city = city_of({});
    Bench bench;
    bench.plug_in(SDL_JOYSTICK_TYPE_WHEEL, 3);
    bench.calibrate({{0, 0, low}, {1, high, low}, {2, high, low}});
    const auto force_at = [&](int axis, float speed, RoadState roads) {
        PlayerCar car(city, {{0, -301, 0}, 0}, speed, car_named("saloon"), roads);
        const Controls controls = bench.move(0, axis);
        for (Tick i = 0; i < to_ticks(0.5f); ++i) car.drive(controls);
        bench.joysticks.push_wheels(car.steering_force(), bench.calibrations);
        return bench.device().motor->force();
    };
    const float in_a_left_bend = force_at(low / 10, 14, RoadState::dry);
    CHECK(in_a_left_bend < -0.3f);  // toward the high end of the axis, which is the right
    CHECK(force_at(high / 10, 14, RoadState::dry) == doctest::Approx(-in_a_left_bend).epsilon(0.1));
    CHECK(std::abs(force_at(low / 10, 14, RoadState::icy)) < -in_a_left_bend / 4);
    CHECK(std::abs(force_at(low / 2, 0, RoadState::dry)) < 0.01f);
}

TEST_CASE("an indicator goes off by itself after its turn and each flick shifts once") {
    Stalks stalks;
    Controls controls;
    for (const Lever lever : {Lever::indicate_left, Lever::shift_up}) stalks.work(lever);
    stalks.apply(controls, {});
    CHECK((controls.indicates_left && controls.shift == 1));
    stalks.apply(controls, {.pose = {{}, 1.2f}, .curvature = 0.1f});
    CHECK((controls.indicates_left && controls.shift == 0));
    stalks.apply(controls, {.pose = {{}, 1.57f}});
    CHECK_FALSE(controls.indicates_left);
}

}  // namespace
}  // namespace malecon
