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

/// As often as `frequency` has each of the models from `first` up to `end`.
template <class Frequency>
Look look_among(std::size_t first, std::size_t end, Random& random, Frequency frequency) {
    int total = 0;
    for (std::size_t i = first; i < end; ++i)
        total += frequency(Look{static_cast<std::uint8_t>(i)}.vehicle());
    auto draw = static_cast<int>(random.below(total));
    Look look{static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(random.bits())};
    while ((draw -= frequency(look.vehicle())) >= 0) ++look.model;
    return look;
}

}  // namespace

Look random_look(Random& random, bool may_be_large) {
    return look_among(0, vehicle_models.size(), random, [&](const VehicleModel& model) {
        return may_be_large || !model.is_large() ? model.frequency : 0;
    });
}

Look random_person(Random& random) {
    return look_among(Look::first_person, Look::first_prop, random,
                      [](const VehicleModel& model) { return model.frequency; });
}

float Look::radius() const {
    if (is_person()) return person_radius;
    const VehicleModel& body = vehicle();
    return std::sqrt(body.length * body.length + body.width * body.width) / 2 + shadow_and_step;
}

}  // namespace malecon
