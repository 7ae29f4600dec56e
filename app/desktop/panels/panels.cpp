#include "panels.hpp"

#include <fmt/format.h>

#include "comparison_panel.hpp"
#include "controls.hpp"
#include "culling_panel.hpp"
#include "debrief_panel.hpp"
#include "graphs.hpp"
#include "hud.hpp"
#include "replay_panel.hpp"
#include "text/names.hpp"
#include "theme.hpp"
#include "xray_panel.hpp"

namespace malecon {

void Panels::record(const Drive& drive, double seconds) {
    notice_seconds_ -= seconds;
    if (drive.is_paused() || drive.has_ended()) return;
    const Session& session = drive.session();
    const Frame& frame = session.frame();
    history_.record(
        {{1 / seconds, frame.step_seconds * 1000, static_cast<double>(frame.awake),
          static_cast<double>(frame.asleep), static_cast<double>(frame.cars.size()),
          static_cast<double>(frame.people_awake), static_cast<double>(frame.people_asleep),
          static_cast<double>(frame.people.size())},
         session.settings().algorithm},
        seconds);
}

std::optional<Panels::Request> Panels::show(const Subject& subject) {
    constexpr float under_way = 30 * kilometres_per_hour;
    const auto& [drive, xray, preferences, joysticks, loader, comparison, scale, debrief] = subject;
    const Session& session = drive.session();
    if (help_ == Help::offered && session.shown_driver().car.speed > under_way)
        help_ = Help::hidden;
    if (help_ == Help::asked_for || (help_ == Help::offered && !xray.is_on() && debrief == nullptr))
        show_help(help_ == Help::asked_for);
    if (xray.is_on()) {
        show_xray_legend(xray);
    } else {
        show_hud(drive);
        show_mirror_frames(session.shown_driver());
    }
    show_credit(session.city());
    show_render_scale(scale);
    show_notices(loader);
    preferences_.show_calibration(preferences, joysticks);
    if (debrief != nullptr)
        return show_debrief(*debrief) ? std::optional(Request{Request::close_debrief})
                                      : std::nullopt;
    std::optional<Request> request;
    if (comparison != nullptr && show_comparison(*comparison))
        request = {Request::close_comparison};
    if (drive.has_ended()) {
        if (!results_) results_ = DriveResults::of(session);
        if (const Wish wish = show_summary(drive, *results_); wish != Wish::none)
            request = {wish == Wish::again ? Request::again : Request::debrief};
    } else {
        results_.reset();
        show_directions(session.directions());
    }
    if (!preferences.panels) return request;

    if (std::optional<Request> asked = show_main_panel(subject)) request = std::move(asked);
    if (session.stage().is_recording()) show_replay_panel(drive, xray.is_on());
    xray.is_on() ? show_xray_panel(xray, drive) : minimap_.show(session);
    return request;
}

std::optional<Panels::Request> Panels::show_main_panel(const Subject& subject) {
    Session& session = subject.drive.session();
    std::optional<Request> request;
    begin_panel("Algorithm", {0, 0});
    ImGui::BeginDisabled(session.stage().is_recording() ||
                         (subject.comparison != nullptr && !subject.comparison->is_over()));
    Settings settings = session.settings();
    const Simulation* simulation = session.simulation();
    const bool changed = show_controls(
        settings, simulation != nullptr ? simulation->fleet().capacity() : settings.cars);
    if (show_culling(settings, session.frame()) || changed) session.change(settings);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(say("Compare", "Comparar"));
    for (const auto& [title, kind] :
         {std::pair{say("algorithms", "algoritmos"), Request::compare_algorithms},
          std::pair{say("culling", "descarte"), Request::compare_culling}}) {
        ImGui::SameLine();
        if (ImGui::Button(title)) request = {kind};
        explain(
            {"Takes a test camera along the same stretch of road, from here, under each in turn, "
             "and charts the results. Your drive waits meanwhile.",
             "Recorre el mismo tramo, desde aquí, con cada uno, y grafica los resultados. Su "
             "recorrido espera mientras tanto."});
    }
    ImGui::EndDisabled();
    show_graphs(history_, are_people_graphed_);
    Weather weather = settings.weather;
    preferences_.show(subject.preferences, subject.joysticks,
                      session.stage().is_recording() ? nullptr : &weather);
    if (weather != settings.weather)
        request = {.kind = Request::change_weather, .weather = weather};
    if (const std::optional<std::filesystem::path> chosen = scenarios_.show())
        request = {Request::open, *chosen};
    ImGui::End();
    return request;
}

void Panels::announce(std::string text) {
    constexpr double letters_a_second = 12;
    notice_ = std::move(text);
    notice_seconds_ = 3 + static_cast<double>(notice_.size()) / letters_a_second;
}

void Panels::show_notices(const StageLoader* loader) {
    if (notice_seconds_ <= 0) notice_.clear();
    if (loader == nullptr) loaded_ = 0;
    if (loader == nullptr && notice_.empty()) return;
    begin_panel("Notice", {0.5f, 0.25f});
    ImGui::PushTextWrapPos(28 * em());
    if (!notice_.empty()) ImGui::TextUnformatted(notice_.c_str());
    if (loader != nullptr) {
        // Each step has half the bar. How long it will take is not known, so the bar eases toward
        // its end.
        const bool is_reading = !loader->is_building();
        loaded_ = std::lerp(std::max(loaded_, is_reading ? 0 : 0.5f), is_reading ? 0.5f : 1,
                            std::min(ImGui::GetIO().DeltaTime, 1.0f));
        ImGui::Text("%s %s",
                    is_reading ? say("Reading", "Leyendo") : say("Building", "Construyendo"),
                    std::filesystem::path(loader->source().name).filename().c_str());
        ImGui::ProgressBar(loaded_, {20 * em(), em() / 2}, "");
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
}

std::string title_of(const Session& session) {
    return fmt::format("Malecón - {} - {}",
                       std::filesystem::path(session.city().name).filename().string(),
                       title_of(session.settings().algorithm));
}

}  // namespace malecon
