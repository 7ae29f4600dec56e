#include "preferences.hpp"

#include <sstream>

#include "base/output_file.hpp"
#include "base/toml_file.hpp"
#include "text/names.hpp"
#include "text/report.hpp"
#include "vehicle/car_spec.hpp"

namespace malecon {
namespace {

constexpr int preferences_format = 1;

toml::table table_in(const std::filesystem::path& path) {
    return std::filesystem::exists(path) ? parse_toml(read_toml_text(path), path) : toml::table();
}

constexpr std::array axis_keys{std::pair{"steering", &WheelCalibration::steering},
                               std::pair{"throttle", &WheelCalibration::throttle},
                               std::pair{"brake", &WheelCalibration::brake}};

constexpr std::array<const char*, lever_count> lever_names{
    "shift_up", "shift_down", "indicate_left", "indicate_right", "horn", "main_beam", "respond"};

toml::table with_device(toml::table table, const std::string& device) {
    if (!device.empty()) table.insert("device", device);
    return table;
}

WheelCalibration read_wheel(const Keys& keys) {
    WheelCalibration wheel;
    for (const auto& [name, member] : axis_keys) {
        const Keys axis = keys.need(name, keys.table(name));
        wheel.*member = {
            axis.number("axis", 0, 255).value_or(0), axis.number("rest", -32768, 32767).value_or(0),
            axis.number("full", -32768, 32767).value_or(0), axis.text("device").value_or("")};
    }
    for (std::size_t i = 0; i < lever_names.size(); ++i)
        if (const std::optional<Keys> lever = keys.table(lever_names[i]))
            wheel.buttons[static_cast<Lever>(i)] = {
                lever->need("button", lever->number("button", 0, 255)),
                lever->text("device").value_or("")};
    return wheel;
}

}  // namespace

std::filesystem::path preferences_path() {
    const auto folder_in = [](const char* variable) {
        return std::filesystem::path(std::getenv(variable) != nullptr ? std::getenv(variable) : "");
    };
    const std::filesystem::path chosen = folder_in("XDG_CONFIG_HOME");
    return (chosen.is_absolute() ? chosen : folder_in("HOME") / ".config") /
           "malecon/settings.toml";
}

Preferences read_preferences(const std::filesystem::path& path) {
    const toml::table table = table_in(path);
    const Keys keys(path, table);
    keys.check_format(preferences_format);
    Preferences read;
    read.language = keys.choice("language", language_names).value_or(read.language);
    read.quality = keys.choice("quality", quality_names).value_or(read.quality);
    read.hour = keys.number("hour", 0.0f, 24.0f).value_or(read.hour);
    read.volume = keys.number("volume", 0.0f, 1.0f).value_or(read.volume);
    read.cockpit = keys.flag("cockpit").value_or(read.cockpit);
    read.mirrors = keys.flag("mirrors").value_or(read.mirrors);
    read.panels = keys.flag("panels").value_or(read.panels);
    read.full_screen = keys.flag("full_screen").value_or(read.full_screen);
    read.car = keys.text("car").value_or(read.car);
    if (const std::vector<std::string> cars = built_in_cars();
        std::ranges::count(cars, read.car) == 0)
        keys.expect("car", fmt::format("one of {}", fmt::join(cars, ", ")));
    read.manual_gears = keys.flag("manual_gears").value_or(read.manual_gears);
    read.wheel_force = keys.number("wheel_force", -1.0f, 1.0f).value_or(read.wheel_force);
    if (const std::optional<Keys> wheels = keys.table("wheels"))
        for (const std::string& guid : wheels->names())
            read.wheels[guid] = read_wheel(*wheels->table(guid));
    return read;
}

void write_preferences(const Preferences& preferences, const std::filesystem::path& path) {
    toml::table table = table_in(path);
    table.insert_or_assign("format", preferences_format);
    table.insert_or_assign("language", name_in(language_names, preferences.language));
    table.insert_or_assign("quality", name_in(quality_names, preferences.quality));
    table.insert_or_assign("hour", in_hundredths(preferences.hour));
    table.insert_or_assign("volume", in_hundredths(preferences.volume));
    table.insert_or_assign("cockpit", preferences.cockpit);
    table.insert_or_assign("mirrors", preferences.mirrors);
    table.insert_or_assign("panels", preferences.panels);
    table.insert_or_assign("full_screen", preferences.full_screen);
    table.insert_or_assign("car", preferences.car);
    table.insert_or_assign("manual_gears", preferences.manual_gears);
    table.insert_or_assign("wheel_force", in_hundredths(preferences.wheel_force));
    toml::table wheels;
    for (const auto& [guid, wheel] : preferences.wheels) {
        toml::table axes;
        for (const auto& [name, member] : axis_keys) {
            const AxisRange& range = wheel.*member;
            axes.insert(name, with_device(toml::table{{"axis", range.axis},
                                                      {"rest", range.rest},
                                                      {"full", range.full}},
                                          range.device));
        }
        for (const auto& [lever, button] : wheel.buttons)
            axes.insert(lever_names.at(index_of(lever)),
                        with_device(toml::table{{"button", button.number}}, button.device));
        wheels.insert(guid, std::move(axes));
    }
    if (!wheels.empty()) table.insert_or_assign("wheels", std::move(wheels));

    std::ostringstream text;
    text << table << '\n';
    std::error_code unheeded;  // opening the file reports any fault
    std::filesystem::create_directories(path.parent_path(), unheeded);
    replace_file(path, text.view());
}

}  // namespace malecon
