#include "panels.hpp"

#include <fmt/core.h>

#include "controls.hpp"
#include "graphs.hpp"
#include "overlays.hpp"
#include "theme.hpp"
#include "xray_panel.hpp"

namespace malecon {

void Panels::record(const Drive& drive, double seconds) {
    const Frame& frame = drive.frame();
    history_.record({{1 / seconds, drive.run().last_step_ms(), static_cast<double>(frame.awake),
                      static_cast<double>(frame.asleep), static_cast<double>(frame.cars.size())},
                     drive.settings().algorithm},
                    seconds);
}

void Panels::show(Drive& drive, Xray& xray) {
    constexpr float under_way = 30 * kilometres_per_hour;
    if (help_ == Help::offered && drive.speed() > under_way) help_ = Help::hidden;
    if (help_ == Help::asked_for || (help_ == Help::offered && !xray.is_on())) show_help();
    xray.is_on() ? show_xray_legend() : show_speed(drive.speed());
    show_credit(drive.city());
    if (!is_shown_) return;

    begin_panel("Algorithm", {0, 0});
    if (Settings settings = drive.settings(); show_controls(settings)) drive.change(settings);
    show_graphs(history_);
    ImGui::TextDisabled("F1 for the keys");
    ImGui::End();
    xray.is_on() ? show_xray_panel(xray, drive) : minimap_.show(drive);
}

std::string title_of(const Drive& drive) {
    return fmt::format("Malecón - {} - {}",
                       std::filesystem::path(drive.city().name).filename().string(),
                       title_of(drive.settings().algorithm));
}

}  // namespace malecon
