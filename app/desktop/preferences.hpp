// What the window remembers from one day to the next. No other command reads it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "desktop/input/wheel.hpp"
#include "render/picture.hpp"
#include "text/language.hpp"

namespace malecon {

struct Preferences {
    std::optional<Language> language;  // by default, the locale's
    std::optional<Quality> quality;    // by default, to suit the machine
    float hour = default_hour;
    float volume = 0.6f;
    bool cockpit = false;
    bool mirrors = false;
    bool panels = true;
    bool full_screen = false;
    std::map<std::string, WheelCalibration> wheels;  // by SDL's GUID
    std::string car = "saloon";
    bool manual_gears = false;
    float wheel_force = 0.7f;  // below 0 for a wheel that pushes the wrong way

    bool operator==(const Preferences&) const = default;
};

/// In the user's configuration folder.
std::filesystem::path preferences_path();
/// The defaults if there is no such file. Throws InputError, with the line, if it makes no sense.
Preferences read_preferences(const std::filesystem::path& path);
/// Keeps any keys of the old file that it does not know. Throws InputError.
void write_preferences(const Preferences& preferences, const std::filesystem::path& path);

}  // namespace malecon
