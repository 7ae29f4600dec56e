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
        fmt::print(stderr,
                   "malecon: warning: {} Until it is corrected or deleted, settings are neither "
                   "used nor saved.\n",
                   error.what());
        return std::nullopt;
    }
}

/// What the command line or a scenario set, and the user left as it was, is not remembered.
void remember(Preferences last, const Preferences& imposed, const Preferences& stored) {
    const auto restore = [&](auto Preferences::*member) {
        if (last.*member == imposed.*member) last.*member = stored.*member;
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

/// In a scenario, the autopilot drives.
Report drive_headless(Venue venue) {
    venue.options.autopilot = true;
    Drive drive(*venue.city, venue.options, venue.recording.get());
    const Tick ticks = venue.options.seconds ? ticks_in(*venue.options.seconds) : ~Tick{0};
    while (!drive.has_ended() && drive.run().ticks_measured() < ticks) drive.tick({});
    return drive.finish();
}

}  // namespace

Report drive(const Options& options) {
    Venue venue = open_venue(options);
    if (options.headless) return drive_headless(std::move(venue));

    Window window = Window::on_screen(options.size);
    if (!options.tour && !Window::has_display())
        throw std::runtime_error(fmt::format("there is no display to open the window on. {}",
                                             venue.recording || venue.options.scenario
                                                 ? "Add --headless."
                                                 : "Use run or shot, which need none."));
    const bool is_measurement = options.tour && options.seconds;
    if (options.fps)
        window.keep_to(*options.fps);
    else if (!is_measurement)
        window.keep_to_refresh_rate();

    const std::optional<Preferences> stored = is_measurement ? std::nullopt : stored_preferences();
    Preferences preferences = stored.value_or(Preferences());
    Desktop desktop(std::move(venue), preferences, window);
    while (!desktop.is_over()) desktop.show_frame();
    if (stored) remember(preferences, desktop.imposed(), *stored);
    return desktop.finish();
}

}  // namespace malecon
