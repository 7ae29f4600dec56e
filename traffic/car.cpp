#include <malecon/traffic/fleet.hpp>

#include <algorithm>
#include <cmath>

namespace malecon {
namespace {

constexpr float shadow_and_step = 0.6f;  // metres

constexpr bool keeps_the_limits(const VehicleModel& body) {
    constexpr float diagonal = 2 * (largest_radius - shadow_and_step);
    return body.height <= traffic_height &&
           body.length * body.length + body.width * body.width <= diagonal * diagonal;
}
static_assert(std::ranges::all_of(vehicle_models, keeps_the_limits));

}  // namespace

Look random_look(Random& random, bool may_be_large) {
    const auto frequency = [&](const VehicleModel& model) {
        return may_be_large || !model.is_large() ? model.frequency : 0;
    };
    int total = 0;
    for (const VehicleModel& model : vehicle_models) total += frequency(model);
    auto draw = static_cast<int>(random.below(total));
    Look look{.paint = static_cast<std::uint8_t>(random.bits())};
    while ((draw -= frequency(look.vehicle())) >= 0) ++look.model;
    return look;
}

float Look::radius() const {
    const VehicleModel& body = vehicle();
    return std::sqrt(body.length * body.length + body.width * body.width) / 2 + shadow_and_step;
}

}  // namespace malecon
