#include "car_spec.hpp"

#include <glm/trigonometric.hpp>
#include <malecon/engine/error.hpp>

#include "base/named.hpp"
#include "base/toml_file.hpp"

namespace malecon {
namespace {

constexpr std::string_view built_in_text =
#include "cars_toml.inc"
    ;

CarSpec read_car(const Keys& keys) {
    constexpr Names<bool, 2> drives{{{"rear", false}, {"front", true}}};
    keys.allow_only({"name",         "model",       "mass",         "wheelbase", "track",
                     "front_weight", "mass_height", "wheel_radius", "lock",      "springs",
                     "tyre_grip",    "drag_area",   "drive",        "abs",       "idle",
                     "redline",      "torque",      "torque_at",    "gears",     "steering_ratio"});
    const auto number = [&](std::string_view key, float least, float most) {
        return keys.need(key, keys.number(key, least, most));
    };
    const VehicleModel* model = keys.entry("model", vehicle_models);
    if (model != nullptr && model->is_large())
        keys.expect("model", "a car, and not a lorry or a bus");
    CarSpec car{
        .name = keys.text("name").value_or(""),
        .look = {static_cast<std::uint8_t>(model != nullptr ? model - vehicle_models.data() : 0)},
        .mass = number("mass", 500, 4000),
        .wheelbase = number("wheelbase", 2, 3.6f),
        .track = number("track", 1.3f, 1.9f),
        .mass_height = number("mass_height", 0.4f, 0.8f),
        .wheel_radius = number("wheel_radius", 0.2f, 0.5f),
        .front_weight = number("front_weight", 0.35f, 0.7f),
        .lock = glm::radians(number("lock", 20, 45)),
        .steering_ratio = keys.number("steering_ratio", 5.0f, 30.0f).value_or(15),
        .springs = number("springs", 1, 2.5f),
        .tyre_grip = number("tyre_grip", 0.5f, 1.3f),
        .drag_area = number("drag_area", 0, 3),
        .has_front_drive = keys.choice("drive", drives).value_or(false),
        .has_abs = keys.flag("abs").value_or(true),
        .idle = number("idle", 400, 1500) * one_rpm,
        .redline = number("redline", 3000, 10'000) * one_rpm,
        .torque_at = number("torque_at", 1500, 8000) * one_rpm,
        .torque = number("torque", 30, 1000),
        .gears = keys.need("gears", keys.numbers("gears", 1, 25))};
    if (car.gears.empty() || !std::ranges::is_sorted(car.gears, std::greater()))
        keys.expect("gears", "a list of ratios, from the highest down");
    return car;
}

std::vector<CarSpec> cars_in(std::string_view text, const std::filesystem::path& path) {
    const toml::table table = parse_toml(text, path);
    const Keys keys(path, table);
    keys.allow_only({"format", "car"}).check_format(1);
    std::vector<CarSpec> cars;
    for (const Keys& car : keys.tables("car")) cars.push_back(read_car(car));
    if (cars.empty()) keys.refuse("there is no [[car]]");
    return cars;
}

}  // namespace

std::vector<std::string> built_in_cars() {
    std::vector<std::string> names;
    for (const CarSpec& car : cars_in(built_in_text, "cars.toml")) names.push_back(car.name);
    return names;
}

CarSpec car_named(const std::string& name_or_path) {
    for (const CarSpec& car : cars_in(built_in_text, "cars.toml"))
        if (name_or_path.empty() || car.name == name_or_path) return car;
    if (std::error_code unheeded; !std::filesystem::exists(name_or_path, unheeded))
        throw InputError(fmt::format("There is no car {}. Give {}, or the path of a car's file.",
                                     name_or_path, fmt::join(built_in_cars(), ", ")));
    return cars_in(read_toml_text(name_or_path), name_or_path).front();
}

}  // namespace malecon
