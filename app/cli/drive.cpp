#include <fmt/core.h>

#include "commands.hpp"
#include "desktop.hpp"

namespace malecon {
namespace {

/// Nothing if the file is there but cannot be used: then it is left alone.
std::optional<Preferences> stored_preferences() {
    try {
        return read_preferences(preferences_path());
    } catch (const std::exception& error) {
        fmt::print(stderr, "malecon: warning: {} Settings are neither used nor saved.\n",
                   error.what());
        return std::nullopt;
    }
}

Preferences overridden(Preferences preferences, const Options& options) {
    if (options.quality) preferences.quality = options.quality;
    preferences.hour = options.hour.value_or(preferences.hour);
    preferences.cockpit = options.cockpit.value_or(preferences.cockpit);
    preferences.mirrors = options.mirrors.value_or(preferences.mirrors);
    return preferences;
}

/// What the command line set, and the user left as it was, is not remembered.
void remember(Preferences last, const Preferences& first, const Preferences& stored) {
    const auto restore = [&](auto Preferences::*member) {
        if (last.*member == first.*member) last.*member = stored.*member;
    };
    restore(&Preferences::quality);
    restore(&Preferences::hour);
    restore(&Preferences::cockpit);
    restore(&Preferences::mirrors);
    try {
        if (last != stored) write_preferences(last, preferences_path());
    } catch (const std::exception& error) {
        fmt::print(stderr, "malecon: warning: {}\n", error.what());
    }
}

}  // namespace

Report drive(const Options& options) {
    auto city = std::make_unique<City>(open_city(options));
    Window window = Window::on_screen(options.size);
    if (!options.tour && !Window::has_display())
        throw std::runtime_error(
            "there is no display to open the window on. Use run or shot, which need none.");
    const bool is_measurement = options.tour && options.seconds;
    if (!is_measurement) window.keep_to_refresh_rate();

    const std::optional<Preferences> stored = is_measurement ? std::nullopt : stored_preferences();
    const Preferences first = overridden(stored.value_or(Preferences()), options);
    Preferences preferences = first;
    Desktop desktop(std::move(city), options, preferences, window);
    while (!desktop.is_over()) desktop.show_frame();
    if (stored) remember(preferences, first, *stored);
    return desktop.finish();
}

}  // namespace malecon
