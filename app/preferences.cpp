#include "preferences.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>
#include <malecon/engine/error.hpp>

#include <sstream>

#include "cli/names.hpp"
#include "cli/output_file.hpp"

namespace malecon {
namespace {

[[noreturn]] void refuse(const std::filesystem::path& path, const toml::source_region& where,
                         std::string_view cause) {
    throw InputError(fmt::format("{}, line {}: {}. Correct the file, or delete it.", path.string(),
                                 where.begin.line, cause));
}

toml::table table_in(const std::filesystem::path& path) {
    try {
        return std::filesystem::exists(path) ? toml::parse_file(path.string()) : toml::table();
    } catch (const toml::parse_error& error) {
        refuse(path, error.source(), error.description());
    }
}

/// Reads the keys of one table, and leaves the values of absent ones as they are.
struct Keys {
    const std::filesystem::path& path;
    const toml::table& table;

    void read(std::string_view key, bool& target) const {
        take<bool>(key, "true or false", [&](bool value) { return target = value, true; });
    }

    template <class Number>
    void read(std::string_view key, Number& target, Number least, Number most) const {
        take<double>(key, fmt::format("a number from {} to {}", least, most), [&](double value) {
            if (!(value >= least && value <= most)) return false;
            target = static_cast<Number>(value);
            return true;
        });
    }

    template <class Value, class Table>
    void read(std::string_view key, Value& target, const Table& names) const {
        std::string words;
        for (const auto& named : names)
            words += fmt::format("{}\"{}\"", words.empty() ? "" : " or ", named.name);
        take<std::string>(key, words, [&](const std::string& value) {
            const auto found = std::ranges::find(names, value, &Table::value_type::name);
            if (found != names.end()) target = found->value;
            return found != names.end();
        });
    }

    template <class Value, class Take>
    void take(std::string_view key, std::string_view expected, Take accept) const {
        const toml::node* node = table.get(key);
        if (node == nullptr) return;
        if (const std::optional<Value> value = node->value<Value>(); !value || !accept(*value))
            refuse(path, node->source(), fmt::format("{} should be {}", key, expected));
    }
};

constexpr std::array axis_keys{std::pair{"steering", &WheelCalibration::steering},
                               std::pair{"throttle", &WheelCalibration::throttle},
                               std::pair{"brake", &WheelCalibration::brake}};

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
    const Keys keys{path, table};
    Preferences read;
    keys.read("language", read.language, language_names);
    keys.read("quality", read.quality, quality_names);
    keys.read("hour", read.hour, 0.0f, 24.0f);
    keys.read("volume", read.volume, 0.0f, 1.0f);
    keys.read("cockpit", read.cockpit);
    keys.read("mirrors", read.mirrors);
    keys.read("panels", read.panels);
    keys.read("full_screen", read.full_screen);
    if (const toml::table* wheels = table["wheels"].as_table())
        for (const auto& [guid, wheel] : *wheels)
            for (const auto& [name, member] : axis_keys) {
                const toml::table* axis = toml::node_view(wheel)[name].as_table();
                if (axis == nullptr)
                    refuse(path, wheel.source(), fmt::format("the wheel has no {}", name));
                AxisRange& range = read.wheels[std::string(guid.str())].*member;
                const Keys of_axis{path, *axis};
                of_axis.read("axis", range.axis, 0, 255);
                of_axis.read("rest", range.rest, -32768, 32767);
                of_axis.read("full", range.full, -32768, 32767);
            }
    return read;
}

void write_preferences(const Preferences& preferences, const std::filesystem::path& path) {
    const auto rounded = [](double value) { return std::round(value * 100) / 100; };
    toml::table table = table_in(path);
    table.insert_or_assign("language", name_in(language_names, preferences.language));
    table.insert_or_assign("quality", name_in(quality_names, preferences.quality));
    table.insert_or_assign("hour", rounded(preferences.hour));
    table.insert_or_assign("volume", rounded(preferences.volume));
    table.insert_or_assign("cockpit", preferences.cockpit);
    table.insert_or_assign("mirrors", preferences.mirrors);
    table.insert_or_assign("panels", preferences.panels);
    table.insert_or_assign("full_screen", preferences.full_screen);
    toml::table wheels;
    for (const auto& [guid, wheel] : preferences.wheels) {
        toml::table axes;
        for (const auto& [name, member] : axis_keys) {
            const AxisRange& range = wheel.*member;
            axes.insert(
                name,
                toml::table{{"axis", range.axis}, {"rest", range.rest}, {"full", range.full}});
        }
        wheels.insert(guid, std::move(axes));
    }
    if (!wheels.empty()) table.insert_or_assign("wheels", std::move(wheels));

    std::ostringstream text;
    text << table << '\n';
    std::error_code unheeded;  // opening the file reports any fault
    std::filesystem::create_directories(path.parent_path(), unheeded);
    const std::filesystem::path draft = path.string() + ".part";
    OutputFile file(draft);
    file.write(text.view());
    file.flush();
    std::filesystem::rename(draft, path);
}

}  // namespace malecon
