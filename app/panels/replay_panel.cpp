#include "replay_panel.hpp"

#include <fmt/core.h>

#include "cli/names.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

constexpr float width = 36;  // in ems

std::string clock_at(Tick tick) {
    const Tick seconds = tick / ticks_per_second;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

void show_time(Drive& drive, Playback& playback) {
    if (ImGui::Button(drive.is_paused() ? say("Play", "Seguir") : say("Pause", "Pausa"),
                      {3.6f * em(), 0}))
        drive.toggle_pause();
    ImGui::SameLine();
    // It goes there once the slider is let go, since going back means starting again.
    int& dragged = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("dragged"), -1);
    int tick =
        dragged >= 0 ? dragged : static_cast<int>(playback.goal.value_or(drive.frame().tick));
    const std::string label = fmt::format("{} / {}", clock_at(tick), clock_at(playback.length()));
    ImGui::SetNextItemWidth((width - 9) * em());
    if (ImGui::SliderInt("##time", &tick, 0, static_cast<int>(playback.length()), label.c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
        dragged = tick;
    if (!ImGui::IsItemActive() && dragged >= 0) playback.goal = std::exchange(dragged, -1);
    explain({"To go back, the traffic is simulated again from the start.",
             "Para retroceder, el tráfico se simula otra vez desde el principio."});

    ImGui::SameLine();
    ImGui::SetNextItemWidth(4.4f * em());
    if (auto pace = static_cast<float>(playback.pace);
        ImGui::SliderFloat("##pace", &pace, 0.1f, 16, "× %.1f",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp))
        playback.pace = pace;
    explain({"The speed of the replay.", "La velocidad de la repetición."});
}

template <class Value>
void offer(const char* title, Value& chosen, const Value& value, Words help) {
    ImGui::PushID(&chosen);
    if (ImGui::RadioButton(title, chosen == value)) chosen = value;
    explain(help);
    ImGui::PopID();
}

void show_choices(Playback& playback) {
    constexpr Words of_camera{
        "Another camera leaves the traffic as it was, so it lacks the cars that slept where the "
        "driver could not see.",
        "Otra cámara deja el tráfico como fue, así que le faltan los autos que dormían donde el "
        "conductor no veía."};
    offer(say("Recorded camera", "Cámara grabada"), playback.camera, Playback::Camera::recorded,
          of_camera);
    ImGui::SameLine();
    offer(say("Chase", "Exterior"), playback.camera, Playback::Camera::chase, of_camera);
    ImGui::SameLine();
    offer(say("Cockpit", "Interior"), playback.camera, Playback::Camera::cockpit, of_camera);

    constexpr Words of_algorithm{
        "The same path and views under another algorithm, from now on.",
        "El mismo recorrido y las mismas vistas con otro algoritmo, desde ahora."};
    offer(say("As recorded", "Como se grabó"), playback.algorithm, {}, of_algorithm);
    for (const Algorithm algorithm : algorithms) {
        ImGui::SameLine();
        offer(title_of(algorithm), playback.algorithm, {algorithm}, of_algorithm);
    }
}

}  // namespace

void show_replay_panel(Drive& drive, bool is_over_legend) {
    Playback& playback = *drive.playback();
    begin_panel("Replay", {0.5f, is_over_legend ? 0.93f : 1});
    ImGui::PushTextWrapPos(width * em());
    for (const std::string& notice : playback.notices())
        ImGui::TextColored(ImColor(ink(colours::awake)), "%s", notice.c_str());
    ImGui::PopTextWrapPos();
    show_time(drive, playback);
    show_choices(playback);
    ImGui::End();
}

}  // namespace malecon
