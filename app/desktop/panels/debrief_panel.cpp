#include "debrief_panel.hpp"

#include <fmt/format.h>

#include "desktop/xray/camera.hpp"
#include "render/panes.hpp"
#include "text/figures.hpp"
#include "text/measure_lines.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

void show_figure(const Plot& figure) {
    const float scale = font_size(Font::small) / 13;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const auto at = [&](glm::vec2 place) { return im(corner + place * scale); };
    ImGui::Dummy(im(figure.size * scale));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(at({}), at(figure.size), true);
    for (const auto& [points, rgb, width, opacity] : figure.strokes) {
        for (const glm::vec2 point : points) list.PathLineToMergeDuplicate(at(point));
        list.PathStroke(ink(rgb, static_cast<std::uint32_t>(255 * opacity)), ImDrawFlags_None,
                        width * scale);
    }
    for (const auto& [place, rgb, title, radius] : figure.dots) {
        list.AddCircleFilled(at(place), radius * scale, ink(rgb));
        if (glm::distance(vec(ImGui::GetMousePos()), vec(at(place))) < radius * scale + 2)
            ImGui::SetTooltip("%s", title.c_str());
    }
    ImGui::PushFont(font(Font::small));
    for (const auto& [place, anchor, text] : figure.labels)
        list.AddText(
            im(vec(at(place)) - vec(ImGui::CalcTextSize(text.c_str())) * glm::vec2(anchor, 0.5f)),
            ink(colours::faint), text.c_str());
    ImGui::PopFont();
    list.PopClipRect();
}

/// A ring round the hazard, and from above the line of sight to it, as far as that gets.
void mark_hazard(const HazardSight& sight, const Session& replay, bool is_from_above) {
    const DriverState& shown = replay.shown_driver();
    const Viewport pane = pane_of(shown.views, shown.layout, 0, {.size = screen()}).shown;
    const auto at = [&](glm::vec3 place) {
        const std::optional<glm::vec2> within = on_screen(shown.views.front(), pane.size, place);
        return within ? std::optional(*within + glm::vec2(pane.corner)) : std::nullopt;
    };
    const std::optional<glm::vec2> hazard = at(sight.place);
    if (!hazard) return;
    const bool is_hidden = sight.share == 0;
    const Ink colour = ink(is_hidden ? colours::expiring : colours::drawn);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircle(im(*hazard), 1.3f * em(), colour, 0, em() / 7);
    const std::optional<glm::vec2> eye = at(replay.driver().views.front().eye);
    if (const auto end = is_hidden ? at(sight.cover_place) : hazard; is_from_above && eye && end) {
        list.AddLine(im(*end), im(*hazard), ink(colours::text, 110), em() / 12);
        list.AddLine(im(*eye), im(*end), colour, em() / 7);
        if (is_hidden) list.AddCircleFilled(im(*end), em() / 4, colour);
    }
    write_any_text(
        is_hidden
            ? fmt::format("{} {}", say("hidden by", "oculto por"), say(term_for(sight.cover).words))
            : fmt::format("{:.0f}% {}", 100 * sight.share, say("in sight", "a la vista")),
        *hazard + glm::vec2(1.6f, -0.6f) * em());
}

void show_reaction(Debrief& debrief, std::size_t number) {
    const Reaction& reaction = debrief.results().assessment.reactions[number];
    ImGui::Separator();
    show_any_text(reaction.name + ": " + account_of(reaction), ink(colours::text), 20 * em());
    ImGui::PushFont(font(Font::small));
    if (reaction.hidden_by != Obstruction::none)
        ImGui::TextDisabled(say("Hidden by %s.", "Oculto por %s."),
                            say(term_for(reaction.hidden_by).words));
    if (reaction.first_sight.arrival)
        ImGui::TextDisabled(say("In sight %.1f s before the car got there, at %.0f km/h.",
                                "A la vista %.1f s antes de llegar, a %.0f km/h."),
                            *reaction.first_sight.arrival, reaction.speed / kilometres_per_hour);
    ImGui::PopFont();
    if (!reaction.seen) return;
    ImGui::PushID(static_cast<int>(number));
    for (const bool is_from_above : {false, true}) {
        if (is_from_above) ImGui::SameLine();
        if (ImGui::RadioButton(
                is_from_above ? say("From above", "Desde arriba")
                              : say("From the seat", "Desde el asiento"),
                debrief.chosen() == number && debrief.is_from_above() == is_from_above))
            debrief.choose(number, is_from_above);
    }
    ImGui::PopID();
}

}  // namespace

bool show_debrief(Debrief& debrief) {
    constexpr float width = 330;
    const DriveResults& results = debrief.results();
    if (const HazardSight* sight = debrief.sight())
        mark_hazard(*sight, debrief.replay()->session(), debrief.is_from_above());
    ImGui::SetNextWindowSizeConstraints({}, im(screen() - glm::vec2(0, 7 * em())));
    begin_panel("Debrief", {0, 0});
    const bool is_closed = ImGui::Button(say("Close", "Cerrar"));
    ImGui::SameLine();
    ImGui::TextColored(ImColor(ink(colours::accent)), "%s", say("Debrief", "Análisis"));
    show_figure(route_figure(results, {width, 200}));
    show_figure(speed_figure(results, {width, 140}));
    show_figure(key_figure(width));
    for (std::size_t i = 0; i < results.assessment.reactions.size(); ++i) show_reaction(debrief, i);
    ImGui::End();
    return is_closed;
}

}  // namespace malecon
