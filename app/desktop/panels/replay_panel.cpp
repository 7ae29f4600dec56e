#include "replay_panel.hpp"

#include <fmt/format.h>

#include "text/findings.hpp"
#include "text/names.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

constexpr float replay_width = 36;  // in ems

std::string clock_at(Tick tick) {
    const Tick seconds = tick / ticks_per_second;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

void show_time(Drive& drive, Tick length) {
    if (ImGui::Button(drive.is_paused() ? say("Play", "Seguir") : say("Pause", "Pausa"),
                      {3.6f * em(), 0}))
        drive.toggle_pause();
    ImGui::SameLine();
    // It goes there once the slider is let go, since a simulation has to start again.
    int& dragged = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("dragged"), -1);
    int tick = dragged >= 0 ? dragged
                            : static_cast<int>(drive.goal.value_or(drive.session().frame().tick));
    const std::string label = fmt::format("{} / {}", clock_at(tick), clock_at(length));
    ImGui::SetNextItemWidth((replay_width - 9) * em());
    if (ImGui::SliderInt("##time", &tick, 0, static_cast<int>(length), label.c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
        dragged = tick;
    if (!ImGui::IsItemActive() && dragged >= 0) drive.goal = std::exchange(dragged, -1);
    explain({"Drag it to go anywhere. Traffic that is simulated has to catch up first.",
             "Arrástrelo para ir a cualquier momento. El tráfico simulado tarda en llegar."});

    ImGui::SameLine();
    ImGui::SetNextItemWidth(4.4f * em());
    if (auto pace = static_cast<float>(drive.pace);
        ImGui::SliderFloat("##pace", &pace, 0.1f, 16, "× %.1f",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp))
        drive.pace = pace;
    explain({"The speed of the replay.", "La velocidad de la repetición."});
}

template <class Value>
void offer(const char* title, Value& chosen, const Value& value, Words help) {
    ImGui::PushID(&chosen);
    if (ImGui::RadioButton(title, chosen == value)) chosen = value;
    explain(help);
    ImGui::PopID();
}

void show_choices(ReplayOptions& replay) {
    using Camera = ReplayOptions::Camera;
    constexpr Words of_camera{
        "The steering keys swing the camera round the car, also while paused. It sees the cars "
        "that were near the driver.",
        "Las teclas de dirección giran la cámara alrededor del auto, también en pausa. Ve los "
        "autos que estaban cerca del conductor."};
    offer(say("Recorded camera", "Cámara grabada"), replay.camera, Camera::recorded, of_camera);
    ImGui::SameLine();
    offer(say("Chase", "Exterior"), replay.camera, Camera::chase, of_camera);
    ImGui::SameLine();
    offer(say("Cockpit", "Interior"), replay.camera, Camera::cockpit, of_camera);
    ImGui::SameLine();
    offer(say("From above", "Desde arriba"), replay.camera, Camera::above, of_camera);

    constexpr Words of_algorithm{
        "Simulates the traffic again under another algorithm, for the same path and views.",
        "Simula el tráfico otra vez con otro algoritmo, para el mismo recorrido y las mismas "
        "vistas."};
    offer(say("As recorded", "Como se grabó"), replay.algorithm, {}, of_algorithm);
    for (const Algorithm algorithm : algorithms) {
        ImGui::SameLine();
        offer(title_of(algorithm), replay.algorithm, {algorithm}, of_algorithm);
    }
}

}  // namespace

void show_replay_panel(Drive& drive, bool is_over_legend) {
    const ReplayStatus status = *drive.session().replay_status();
    begin_panel("Replay", {0.5f, is_over_legend ? 0.93f : 1});
    ImGui::PushTextWrapPos(replay_width * em());
    for (const std::string& notice : notices_of(status))
        ImGui::TextColored(ImColor(ink(colours::awake)), "%s", notice.c_str());
    ImGui::PopTextWrapPos();
    show_time(drive, status.length);
    ReplayOptions replay = drive.session().options().replay;
    show_choices(replay);
    drive.change(replay);
    ImGui::End();
}

}  // namespace malecon
