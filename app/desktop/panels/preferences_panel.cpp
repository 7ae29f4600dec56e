#include "preferences_panel.hpp"

#include <fmt/core.h>

#include "theme.hpp"

namespace malecon {
namespace {

/// A row of choices, of which the first leaves it to the program.
template <class Value>
void choose(std::optional<Value>& chosen, const char* automatic, std::array<const char*, 2> titles,
            Words help) {
    ImGui::PushID(&chosen);
    if (ImGui::RadioButton(automatic, !chosen)) chosen.reset();
    explain(help);
    for (std::size_t i = 0; i < titles.size(); ++i) {
        ImGui::SameLine();
        if (ImGui::RadioButton(titles[i], chosen == static_cast<Value>(i)))
            chosen = static_cast<Value>(i);
        explain(help);
    }
    ImGui::PopID();
}

constexpr std::array<Words, 4> instructions{{
    {"1. Turn the wheel as far left as you want full lock to be, and centre it again.",
     "1. Gire el volante a la izquierda hasta donde quiera el tope, y vuelva a centrarlo."},
    {"2. Press the throttle right down, and let it go.",
     "2. Pise el acelerador a fondo y suéltelo."},
    {"3. Press the brake right down, and let it go.", "3. Pise el freno a fondo y suéltelo."},
    {"Try them: steering, throttle and brake.", "Pruébelos: dirección, acelerador y freno."},
}};

}  // namespace

void PreferencesPanel::show(Preferences& preferences, const Joysticks& joysticks) {
    const auto minutes = static_cast<int>(std::lround(preferences.hour * 60));
    const std::string clock =
        fmt::format("{} {:02}:{:02}", say("Time of day", "Hora"), minutes / 60, minutes % 60);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::SliderFloat("##hour", &preferences.hour, 0, 24, clock.c_str(),
                       ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    explain({"Moves the sun. It changes nothing that is culled.",
             "Mueve el sol. No cambia nada de lo que se descarta."});
    if (!ImGui::CollapsingHeader(say("Settings###settings", "Ajustes###settings"))) return;

    choose(preferences.language, "Auto", {"English", "Español"},
           {"Auto follows your locale.", "Auto sigue el idioma del sistema."});
    choose(
        preferences.quality, "Auto", {say("Low", "Baja"), say("High", "Alta")},
        {"The picture's quality. High smooths edges and shadows, and wants a graphics card.",
         "La calidad de la imagen. La alta suaviza bordes y sombras, y pide una tarjeta gráfica."});
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::SliderFloat("##volume", &preferences.volume, 0, 1, say("Sound %.1f", "Sonido %.1f"),
                       ImGuiSliderFlags_AlwaysClamp);
    explain(
        {"Of the engine, the tyres and collisions.", "Del motor, los neumáticos y los choques."});
    ImGui::Checkbox(say("Mirrors", "Espejos"), &preferences.mirrors);
    explain({"Three more frustums (§2.3). No car pops in them either.",
             "Tres frustums más (§2.3). Tampoco en ellos aparece un auto de golpe."});
    for (const auto& [id, device] : joysticks.devices()) {
        ImGui::PushID(id);
        if (ImGui::Button(say("Calibrate", "Calibrar"))) calibration_ = {id, {}};
        explain({"For a wheel and pedals. Gamepads need none.",
                 "Para un volante y pedales. Los mandos no lo necesitan."});
        ImGui::SameLine();
        ImGui::TextWrapped("%s", device.name.c_str());
        ImGui::PopID();
    }
}

void PreferencesPanel::show_calibration(Preferences& preferences, const Joysticks& joysticks) {
    if (calibration_ && !joysticks.devices().contains(calibration_->device)) calibration_.reset();
    if (!calibration_) return;
    const Joysticks::Device& device = joysticks.devices().at(calibration_->device);
    Calibrator& calibrator = calibration_->calibrator;
    calibrator.watch(device.axes.values());
    const bool is_done = calibrator.step() == Calibrator::Step::done;

    begin_panel("Calibration", {0.5f, 0.4f});
    ImGui::TextColored(ImColor(ink(colours::accent)), "%s", device.name.c_str());
    ImGui::TextUnformatted(say(instructions.at(index_of(calibrator.step()))));
    const auto bar = [](float share) { ImGui::ProgressBar(share, {24 * em(), em() / 2}, ""); };
    if (is_done) {
        const Controls controls = device.axes.controls(calibrator.result());
        for (const float share : {0.5f - controls.steering / 2, controls.throttle, controls.brake})
            bar(share);
    } else {
        for (const int value : device.axes.values()) bar(0.5f + static_cast<float>(value) / 65536);
    }
    ImGui::BeginDisabled(!is_done && !calibrator.found());
    const bool goes_on = ImGui::Button(is_done ? say("Keep", "Guardar") : say("Next", "Siguiente"));
    ImGui::EndDisabled();
    ImGui::SameLine();
    const bool gives_up = ImGui::Button(say("Cancel", "Cancelar"));
    ImGui::End();

    if (goes_on && is_done) preferences.wheels[device.guid] = calibrator.result();
    if (goes_on) calibrator.accept();
    if (gives_up || (goes_on && is_done)) calibration_.reset();
}

}  // namespace malecon
