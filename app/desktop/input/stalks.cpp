#include "stalks.hpp"

#include <algorithm>

namespace malecon {

void Stalks::work(Lever lever) {
    if (lever == Lever::shift_up) ++shifts_;
    if (lever == Lever::shift_down) --shifts_;
    if (lever == Lever::main_beam) main_beam_ = !main_beam_;
    if (lever != Lever::indicate_left && lever != Lever::indicate_right) return;
    const int side = lever == Lever::indicate_left ? 1 : -1;
    indicator_ = indicator_ == side ? 0 : side;
    heading_.reset();
}

void Stalks::apply(Controls& controls, const Car& car) {
    constexpr float a_turn = 0.7f;     // radians
    constexpr float straight = 0.02f;  // radians a metre
    heading_ = heading_.value_or(car.pose.heading);
    if (static_cast<float>(indicator_) * (car.pose.heading - *heading_) > a_turn &&
        std::abs(car.curvature) < straight)
        indicator_ = 0;
    controls.shift = std::clamp(shifts_, -1, 1);
    shifts_ -= controls.shift;
    controls.indicates_left = indicator_ > 0;
    controls.indicates_right = indicator_ < 0;
    controls.main_beam = main_beam_;
}

}  // namespace malecon
