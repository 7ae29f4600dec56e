#include "preferences_panel.hpp"

#include <fmt/format.h>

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

void choose_weather(Weather& weather) {
    const std::array titles{say("Clear", "Despejado"), say("Overcast", "Nublado"),
                            say("Rain", "Lluvia"), say("Fog", "Niebla")};
    auto chosen = static_cast<int>(weather);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::Combo("##weather", &chosen, titles.data(), static_cast<int>(titles.size()));
    explain({"The weather. Rain and fog slow the traffic, so another one begins the drive again.",
             "El tiempo. La lluvia y la niebla frenan el tráfico, así que con otro el recorrido "
             "empieza de nuevo."});
    weather = static_cast<Weather>(chosen);
}

constexpr std::array<Words, Calibrator::axis_steps> instructions{{
    {"1. Turn the wheel as far left as you want full lock to be, and centre it again.",
     "1. Gire el volante a la izquierda hasta donde quiera el tope, y vuelva a centrarlo."},
    {"2. Press the throttle right down, and let it go.",
     "2. Pise el acelerador a fondo y suéltelo."},
    {"3. Press the brake right down, and let it go.", "3. Pise el freno a fondo y suéltelo."},
}};

std::string instruction_for(const Calibrator& calibrator) {
    if (calibrator.is_done())
        return say("Try them: steering, throttle and brake.",
                   "Pruébelos: dirección, acelerador y freno.");
    if (calibrator.step() < instructions.size()) return say(instructions.at(calibrator.step()));
    return fmt::format(
        "{}. {} {}", calibrator.step() + 1,
        say("Press a button, if you want one, for:", "Pulse un botón, si quiere uno, para:"),
        say(lever_keys.at(calibrator.step() - instructions.size()).help));
}

}  // namespace

void PreferencesPanel::show(Preferences& preferences, const Joysticks& joysticks,
                            Weather* weather) {
    const auto minutes = static_cast<int>(std::lround(preferences.hour * 60));
    const std::string clock =
        fmt::format("{} {:02}:{:02}", say("Time of day", "Hora"), minutes / 60, minutes % 60);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::SliderFloat("##hour", &preferences.hour, 0, 24, clock.c_str(),
                       ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    explain({"Moves the sun. It changes nothing that is culled.",
             "Mueve el sol. No cambia nada de lo que se descarta."});
    if (!ImGui::CollapsingHeader(say("Settings###settings", "Ajustes###settings"))) return;

    if (weather != nullptr) choose_weather(*weather);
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
    for (const std::string& car : cars_) {
        if (&car != &cars_.front()) ImGui::SameLine();
        if (ImGui::RadioButton(car.c_str(), preferences.car == car)) preferences.car = car;
        explain({"Your car. Another one begins the drive again.",
                 "Su auto. Con otro, el recorrido empieza de nuevo."});
    }
    ImGui::Checkbox(say("Manual gears", "Cambio manual"), &preferences.manual_gears);
    explain({"The help has the keys. There is no clutch to work.",
             "Las teclas están en la ayuda. No hay embrague."});
    if (!preferences.wheels.empty()) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::SliderFloat("##force", &preferences.wheel_force, -1, 1,
                           say("Wheel force %.1f", "Fuerza del volante %.1f"),
                           ImGuiSliderFlags_AlwaysClamp);
        explain({"Go below 0 if the wheel pulls into a bend rather than out of it.",
                 "Baje de 0 si el volante tira hacia la curva en vez de salir de ella."});
    }
    for (const auto& [id, device] : joysticks.devices()) {
        ImGui::PushID(id);
        if (ImGui::Button(say("Calibrate", "Calibrar"))) calibration_.emplace(device.guid);
        explain({"For a wheel; its pedals and levers may be other devices. Gamepads need none.",
                 "Para un volante; sus pedales y palancas pueden ser otros aparatos. Los mandos no "
                 "lo necesitan."});
        ImGui::SameLine();
        ImGui::TextWrapped("%s", device.name.c_str());
        ImGui::PopID();
    }
}

void PreferencesPanel::show_calibration(Preferences& preferences, const Joysticks& joysticks) {
    if (calibration_ && !joysticks.readings().contains(calibration_->wheel())) calibration_.reset();
    if (!calibration_) return;
    Calibrator& calibrator = *calibration_;
    calibrator.watch(joysticks.readings());
    const bool is_done = calibrator.is_done();
    const bool wants_an_axis = calibrator.step() < Calibrator::axis_steps;

    begin_panel("Calibration", {0.5f, 0.4f});
    ImGui::TextUnformatted(instruction_for(calibrator).c_str());
    const auto bar = [](float share) { ImGui::ProgressBar(share, {24 * em(), em() / 2}, ""); };
    if (is_done) {
        const Controls controls =
            controls_of(calibrator.wheel(), calibrator.result(), joysticks.readings());
        for (const float share : {0.5f - controls.steering / 2, controls.throttle, controls.brake})
            bar(share);
    } else if (wants_an_axis) {
        for (const auto& [guid, readings] : joysticks.readings())
            for (const int value : readings.values()) bar(0.5f + static_cast<float>(value) / 65536);
    } else {
        bar(calibrator.has_found() ? 1 : 0);
    }
    ImGui::BeginDisabled(wants_an_axis && !calibrator.has_found());
    const bool goes_on = ImGui::Button(is_done ? say("Keep", "Guardar") : say("Next", "Siguiente"));
    ImGui::EndDisabled();
    ImGui::SameLine();
    const bool gives_up = ImGui::Button(say("Cancel", "Cancelar"));
    ImGui::End();

    if (goes_on && is_done) preferences.wheels[calibrator.wheel()] = calibrator.result();
    if (goes_on) calibrator.accept();
    if (gives_up || (goes_on && is_done)) calibration_.reset();
}

}  // namespace malecon
