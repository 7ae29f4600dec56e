#include "soundness.hpp"

#include <fmt/core.h>
#include <malecon/engine/error.hpp>

#include "city/plan_faults.hpp"

namespace malecon {
namespace {

bool is_within(float value, float least, float most) { return value >= least && value <= most; }

}  // namespace

bool is_sound(const View& view) {
    return is_on_the_map(view.eye) && is_within(glm::length(view.forward), 0.99f, 1.01f) &&
           is_within(glm::length(glm::cross(view.forward, view.up)), 1e-6f, 1e6f) &&
           is_within(view.fov_y, 0.01f, 3) && is_within(view.aspect, 1e-4f, 1e4f) &&
           is_within(view.range, 1, longest_range);
}

bool is_sound(const Settings& settings) {
    constexpr float hour = 3600;
    const auto& [first_period, shortest_period, growth, home] = settings.tbv;
    const auto& [cars_per_point, interval, car_memory, roads_remembered, density] =
        settings.relocation;
    return settings.drivers <= Drivers::thesis && settings.weather <= Weather::fog &&
           std::max(settings.cars, settings.people) <= largest_fleet &&
           is_within(settings.people_out, 0, 1) && settings.culling <= Culling::tunnels &&
           is_within(settings.least_size, 0, 100) && settings.pvs_method <= PvsMethod::prisms &&
           home <= TbvHome::bsp && is_within(shortest_period, tick_seconds, hour) &&
           is_within(first_period, shortest_period, hour) && is_within(growth, 1, 100) &&
           cars_per_point >= 0 && cars_per_point <= 100 && is_within(interval, 0, hour) &&
           is_within(car_memory, 0, hour) && roads_remembered >= 0 &&
           is_within(density, 0, highest_density);
}

bool is_sound(const Car& car) {
    constexpr float fastest = 1000;  // metres a second
    return is_on_the_map(car.pose.position) && std::isfinite(car.pose.heading) &&
           is_within(car.speed, -fastest, fastest) && car.look.model < Look::model_count &&
           !car.look.is_person();
}

void check_settings(const Settings& settings) {
    if (!is_sound(settings))
        throw InputError(
            fmt::format("A setting is out of range: there may be {} cars and as many people, of "
                        "whom a share from 0 to 1 are out, and 100 to a relocation point or to "
                        "a kilometre of lane in sight, and "
                        "periods run from a tick to an hour.",
                        largest_fleet));
}

}  // namespace malecon
