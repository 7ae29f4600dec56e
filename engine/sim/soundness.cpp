#include "soundness.hpp"

namespace malecon {
namespace {

constexpr float fastest = 1000;  // metres a second
constexpr float any_number = std::numeric_limits<float>::max();

Limits with_place(std::string_view field, glm::vec3 place) {
    return Limits().within(field, glm::length(place), 0, 2 * widest_city, "m");
}

}  // namespace

Limits limits_of(glm::vec3 place) { return with_place("the distance from the origin", place); }

Limits limits_of(const Pose& pose) {
    return with_place("the distance of position from the origin", pose.position)
        .within("heading", pose.heading, -any_number, any_number, "radians");
}

Limits limits_of(const View& view) {
    return with_place("the distance of eye from the origin", view.eye)
        .within("the length of forward", glm::length(view.forward), 0.99f, 1.01f)
        .within("the part of up that lies across forward",
                glm::length(glm::cross(view.forward, view.up)), 1e-6f, 1e6f)
        .within("fov_y", view.fov_y, 0.01f, 3, "radians")
        .within("aspect", view.aspect, 1e-4f, 1e4f)
        .within("range", view.range, 1, longest_range, "m");
}

Limits limits_of(const Settings& settings) {
    constexpr float hour = 3600;
    const TbvSettings& tbv = settings.tbv;
    const RelocationSettings& relocation = settings.relocation;
    return Limits()
        .up_to("drivers", settings.drivers, Drivers::thesis)
        .up_to("weather", settings.weather, Weather::fog)
        .within("cars", settings.cars, 0, largest_fleet)
        .within("people", settings.people, 0, largest_fleet)
        .within("people_out", settings.people_out, 0, 1)
        .up_to("culling", settings.culling, Culling::tunnels)
        .within("least_size", settings.least_size, 0, 100)
        .up_to("pvs_method", settings.pvs_method, PvsMethod::prisms)
        .within("sensor_range", settings.sensor_range, 0, longest_sensor_range, "m")
        .up_to("tbv.home", tbv.home, TbvHome::bsp)
        .within("tbv.shortest_period", tbv.shortest_period, tick_seconds, hour, "s")
        .within("tbv.first_period", tbv.first_period, tbv.shortest_period, hour, "s")
        .within("tbv.growth", tbv.growth, 1, 100)
        .within("relocation.cars_per_point", relocation.cars_per_point, 0, 100)
        .within("relocation.interval", relocation.interval, 0, hour, "s")
        .within("relocation.car_memory", relocation.car_memory, 0, hour, "s")
        .within("relocation.roads_remembered", relocation.roads_remembered, 0,
                std::numeric_limits<int>::max())
        .within("relocation.density", relocation.density, 0, highest_density, "cars a kilometre");
}

Limits limits_of(const Car& car) {
    Limits limits = limits_of(car.pose);
    limits.within("speed", car.speed, -fastest, fastest, "m/s");
    if (!car.look.is_vehicle())
        limits.within<std::size_t>("look.model, if not a vehicle's,", car.look.model,
                                   Look::first_prop, Look::model_count - 1);
    for (int axis = 0; axis < 3; ++axis)
        limits.within("own_size", car.own_size[axis], 0, largest_body, "m");
    return limits;
}

Limits limits_of(const HostBody& body) {
    constexpr float smallest = 0.01f;
    return limits_of(body.pose)
        .within("id", body.id, 0, host_id_count - 1)
        .within("length", body.size.x, smallest, largest_body, "m")
        .within("width", body.size.y, smallest, largest_body, "m")
        .within("height", body.size.z, smallest, largest_body, "m")
        .within("speed", body.speed, -fastest, fastest, "m/s")
        .within("curvature", body.curvature, -10, 10, "radians a metre");
}

}  // namespace malecon
