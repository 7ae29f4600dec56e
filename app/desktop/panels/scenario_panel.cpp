#include "scenario_panel.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include "hud.hpp"
#include "render/window.hpp"
#include "scenario/scenario_file.hpp"
#include "text/measure_lines.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

/// One that cannot be read goes by its name, and says what is wrong when it is chosen.
Text title_in(const std::filesystem::path& path) {
    try {
        return ScenarioFile::read(path).title();
    } catch (const InputError&) {
        return {path.filename().string(), {}};
    }
}

void show_arrow(bool is_left) {
    const glm::vec2 middle = vec(ImGui::GetCursorScreenPos()) + 1.1f * em();
    const auto at = [&](float outward, float up) {
        return im(middle + glm::vec2(is_left ? -outward : outward, -up) * em());
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathLineTo(at(-0.6f, -1));
    list.PathBezierCubicCurveTo(at(-0.6f, 0.3f), at(-0.6f, 0.3f), at(0.3f, 0.3f));
    list.PathStroke(ink(colours::accent), ImDrawFlags_None, 0.35f * em());
    list.AddTriangleFilled(at(0.2f, 0.9f), at(1, 0.3f), at(0.2f, -0.3f), ink(colours::accent));
    ImGui::Dummy(im(glm::vec2(2.2f * em())));
}

void show_turn(const Directions::Turn& turn) {
    constexpr float step = 10;  // metres
    begin_panel("Turn", {0.5f, 0.2f});
    show_arrow(turn.is_left);
    ImGui::SameLine();
    ImGui::BeginGroup();
    ImGui::TextUnformatted(turn.is_left ? say("Turn left", "Gire a la izquierda")
                                        : say("Turn right", "Gire a la derecha"));
    if (turn.metres >= step) {
        ImGui::SameLine(0, em() / 4);
        ImGui::Text(say("in %.0f m", "en %.0f m"), std::round(turn.metres / step) * step);
    }
    show_any_text(turn.onto, ink(colours::faint));
    ImGui::EndGroup();
    ImGui::End();
}

void show_prompt(const std::string& text, std::uint32_t colour) {
    constexpr float large = 2;  // times the usual size
    begin_panel("Prompt", {0.5f, 0.3f});
    show_any_text(text, ink(colour), 34 * em(), large);
    ImGui::End();
}

/// A red light that is fixed to the car, ahead of the driver and below the road.
void show_stimulus() {
    const ImVec2 place = im(screen() * glm::vec2(0.5f, 0.63f));
    ImGui::GetBackgroundDrawList()->AddCircleFilled(place, screen().y / 50, ink(0xff1408));
}

}  // namespace

std::optional<std::filesystem::path> ScenarioMenu::show() {
    if (ImGui::Button(say("Scenarios…", "Escenarios…"), {-FLT_MIN, 0})) {
        titles_.clear();
        std::error_code unheeded;
        for (const auto& file :
             std::filesystem::directory_iterator(data_file("assets/scenarios"), unheeded))
            if (file.path().extension() == ".toml")
                titles_.emplace_back(file.path(), title_in(file.path()));
        std::ranges::sort(titles_, {}, [](const auto& entry) { return entry.first; });
        ImGui::OpenPopup("Scenarios");
    }
    explain(
        {"Situations that are the same for every driver. Drop a file of your own on the window to "
         "play it.",
         "Situaciones iguales para todo conductor. Suelte un archivo propio sobre la ventana para "
         "jugarlo."});
    std::optional<std::filesystem::path> chosen;
    if (!ImGui::BeginPopup("Scenarios")) return chosen;
    for (const auto& [path, title] : titles_)
        if (ImGui::Selectable(say(title).c_str())) chosen = path;
    ImGui::EndPopup();
    return chosen;
}

void show_directions(const Directions& directions) {
    constexpr float notice = 200;  // metres before a turn
    if (const std::optional<Directions::Turn>& turn = directions.next_turn;
        turn && turn->metres < notice)
        show_turn(*turn);
    if (directions.has_stimulus) show_stimulus();
    if (const std::string& prompt = say(directions.prompt); !prompt.empty())
        show_prompt(prompt, directions.take_over ? colours::expiring : colours::sight);
    else if (directions.take_over)
        show_prompt(say("Take over now", "Tome el control ya"), colours::expiring);
    const std::string& caption = say(directions.caption);
    if (caption.empty()) return;
    begin_panel("Caption", {0.5f, 0.79f});
    show_any_text(caption, ink(colours::text));
    ImGui::End();
}

void show_drivers_view(const Drive& drive) {
    show_hud(drive);
    show_mirror_frames(drive.session().driver());
    show_credit(drive.session().city());
    show_directions(drive.session().directions());
}

Wish show_summary(Drive& drive, const DriveResults& results) {
    const Stage& stage = drive.session().stage();
    begin_panel("Summary", {0.5f, 0.4f});
    show_any_text(stage.title() ? say(*stage.title()) : say("The drive", "El recorrido"),
                  ink(colours::accent));
    ImGui::Separator();
    const auto row = [](const std::string& label, const std::string& value) {
        show_any_text(label, ink(colours::faint), 13 * em());
        ImGui::SameLine(14 * em());
        show_any_text(value, ink(colours::text));
    };
    const Report headlines = headlines_of(results);
    for (const Report::Line& line : headlines.lines()) row(line.label, line.text());
    for (const Reaction& reaction : results.assessment.reactions)
        row(reaction.name, account_of(reaction));

    Wish wish = Wish::none;
    if (ImGui::Button(say("Debrief", "Análisis"))) wish = Wish::debrief;
    ImGui::SameLine();
    if (ImGui::Button(say("Again", "Otra vez"))) {
        if (stage.is_recording())
            drive.goal = 0;
        else
            wish = Wish::again;
    }
    if (!stage.is_recording()) {
        ImGui::SameLine();
        if (ImGui::Button(say("Drive on", "Seguir conduciendo"))) drive.drive_on();
    }
    ImGui::End();
    return wish;
}

}  // namespace malecon
