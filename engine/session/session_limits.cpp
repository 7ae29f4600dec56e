#include "session_limits.hpp"

#include <glm/trigonometric.hpp>

#include "sim/soundness.hpp"

namespace malecon {

void check_options(const SessionOptions& options) {
    check_settings(options.settings);
    check_seat(options.seat);
    if (options.start) limits_of(*options.start).enforce("The start");
    if (const std::optional<SimulatedDriver>& driver = options.simulated)
        Limits()
            .within("pace", driver->pace.value_or(1), 1, 60, "m/s")
            .within("reaction", driver->reaction, 0.1f, 60, "s")
            .enforce("The simulated driver");
}

void check_seat(const Seat& seat) {
    const View& lens = seat.lens;
    limits_of(View{.fov_y = lens.fov_y, .aspect = lens.aspect, .range = lens.range})
        .enforce("The lens");
    if (!seat.screens) return;
    const auto& [count, width, distance, bezel, angle] = *seat.screens;
    if (count != 1 && count != 3)
        throw InputError(
            fmt::format("The screens: count is {}, and there should be 1 or 3 screens.", count));
    Limits()
        .within("distance", distance, 1e-6f, 1e6f, "m")
        .within("width", width, distance / 10, 4 * distance, "m")
        .within("bezel", bezel, 0, width, "m")
        .within("angle", angle.value_or(0), 0, glm::radians(90.0f), "radians")
        .enforce("The screens");
}

void check_input(const Input& input) {
    constexpr float any_number = std::numeric_limits<float>::max();
    const Controls& controls = input.controls;
    Limits()
        .within("throttle", controls.throttle, 0, 1)
        .within("brake", controls.brake, 0, 1)
        .within("steering", controls.steering, -1, 1)
        .within("shift", controls.shift, -1, 1)
        .within("look", input.look, -any_number, any_number, "radians")
        .enforce("The controls");
}

}  // namespace malecon
