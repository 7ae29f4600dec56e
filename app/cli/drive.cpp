#include <fmt/format.h>

#include "commands.hpp"
#include "desktop/desktop.hpp"
#include "opening.hpp"
#include "stored_preferences.hpp"

namespace malecon {
namespace {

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
        warn(error.what());
    }
}

}  // namespace

Report drive(const Request& request) {
    if (request.is_headless) return run(request);
    Opening opening{request.source,  open_stage(request), request.overrides,
                    request.picture, request.window,      request.xray};
    opening.window.seconds = request.seconds;
    opening.window.closes_at_end =
        request.wants_json;  // since a program is waiting for the results

    Window window = Window::on_screen(request.picture.size);
    if (!request.overrides.tour && !Window::has_display())
        throw std::runtime_error(fmt::format("there is no display to open the window on. {}",
                                             request.source.kind != Source::Kind::city
                                                 ? "Add --headless."
                                                 : "Use run or shot, which need none."));
    if (request.window.fps)
        window.keep_to(*request.window.fps);
    else if (!request.is_measurement())
        window.keep_to_refresh_rate();

    const std::optional<Preferences> stored =
        request.is_measurement() ? std::nullopt : stored_preferences();
    Preferences preferences = stored.value_or(Preferences());
    auto desktop = std::make_unique<Desktop>(std::move(opening), preferences, window);
    while (!desktop->is_over()) desktop->show_frame();
    if (stored) remember(preferences, desktop->imposed(), *stored);
    Report report = desktop->finish();
    if (const std::optional<Source> source = desktop->to_be_edited()) {
        desktop.reset();
        edit_in(window, *source, request.picture);
    }
    return report;
}

}  // namespace malecon
