#include "scenario_panel.hpp"

#include <fmt/core.h>
#include <malecon/engine/error.hpp>

#include "render/window.hpp"
#include "scenario/scenario_file.hpp"
#include "text/findings.hpp"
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
    const std::string& caption = say(directions.caption);
    if (caption.empty()) return;
    begin_panel("Caption", {0.5f, 0.79f});
    show_any_text(caption, ink(colours::text));
    ImGui::End();
}

bool show_summary(Drive& drive) {
    const Stage& stage = drive.session().stage();
    begin_panel("Summary", {0.5f, 0.4f});
    show_any_text(stage.title() ? say(*stage.title()) : say("The drive", "El recorrido"),
                  ink(colours::accent));
    ImGui::Separator();
    const Report findings = findings_of(drive.session());
    for (const Report::Line& line : findings.lines()) {
        ImGui::TextDisabled("%s", line.label.c_str());
        ImGui::SameLine(14 * em());
        ImGui::TextUnformatted(line.text().c_str());
    }
    const bool again = ImGui::Button(say("Again", "Otra vez"));
    if (stage.is_recording()) {
        if (again) drive.goal = 0;
    } else {
        ImGui::SameLine();
        if (ImGui::Button(say("Drive on", "Seguir conduciendo"))) drive.drive_on();
    }
    ImGui::End();
    return again && !stage.is_recording();
}

}  // namespace malecon
