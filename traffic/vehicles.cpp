#include <malecon/traffic/vehicles.hpp>

#include <algorithm>
#include <cmath>

namespace malecon {

static_assert(std::ranges::max(vehicle_models, {}, &VehicleModel::height).height <= traffic_height);

Look Look::at_random(Random& random) {
    int total = 0;
    for (const VehicleModel& model : vehicle_models) total += model.frequency;
    auto draw = static_cast<int>(random.below(total));
    Look look{.paint = static_cast<std::uint8_t>(random.bits())};
    while ((draw -= look.vehicle().frequency) >= 0) ++look.model;
    return look;
}

float Look::radius() const {
    constexpr float shadow_and_step = 0.6f;  // metres
    const VehicleModel& body = vehicle();
    return std::sqrt(body.length * body.length + body.width * body.width) / 2 + shadow_and_step;
}

}  // namespace malecon
