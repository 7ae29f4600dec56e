#include "controls.hpp"

#include "text/names.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

bool show_algorithm(Algorithm& chosen, Algorithm algorithm, Words help) {
    const bool clicked = ImGui::RadioButton(title_of(algorithm), chosen == algorithm);
    explain(help);
    if (clicked) chosen = algorithm;
    return clicked;
}

bool show_algorithms(Algorithm& chosen) {
    const float second_column = 6.2f * em();
    bool changed = show_algorithm(
        chosen, {false, false},
        {"Moves every car on every tick, and tests it against the frustum (chapter 3).",
         "Mueve todos los autos en cada paso y los prueba contra el frustum (capítulo 3)."});
    ImGui::SameLine(second_column);
    changed |= show_algorithm(
        chosen, {false, true},
        {"Moves hidden cars to hidden places near you, so that a few look like many (§2.5).",
         "Lleva autos ocultos a lugares ocultos cerca de usted, para que pocos parezcan muchos "
         "(§2.5)."});
    changed |= show_algorithm(chosen, {true, false},
                              {"Hidden cars sleep in temporal bounding volumes, and cost nothing "
                               "until one shows or expires (§2.4).",
                               "Los autos ocultos duermen en volúmenes frontera temporales, y no "
                               "cuestan nada hasta que uno se ve o expira (§2.4)."});
    ImGui::SameLine(second_column);
    return show_algorithm(chosen, {true, true},
                          {"Both together (§2.6).", "Los dos juntos (§2.6)."}) ||
           changed;
}

bool show_density(float& density) {
    constexpr std::array<Words, density_names.size()> titles{
        {{"Quiet: %.0f cars a km", "Tranquilo: %.0f autos por km"},
         {"Normal: %.0f cars a km", "Normal: %.0f autos por km"},
         {"Busy: %.0f cars a km", "Denso: %.0f autos por km"},
         {"Rush hour: %.0f cars a km", "Hora punta: %.0f autos por km"}}};
    const auto nearest = std::ranges::min_element(
        density_names, {}, [&](const auto& named) { return std::abs(named.value - density); });
    const bool changed = ImGui::SliderFloat(
        "##density", &density, density_names.front().value, density_names.back().value,
        say(titles[nearest - density_names.begin()]), ImGuiSliderFlags_AlwaysClamp);
    explain({"Relocation sends no more once the lanes in sight have this many, or are jammed.",
             "La reubicación no envía más cuando los carriles a la vista tienen tantos, o están "
             "atascados."});
    return changed;
}

bool show_sliders(Settings& settings, std::uint32_t most_cars) {
    constexpr std::uint32_t no_cars = 0;
    ImGui::PushItemWidth(-FLT_MIN);
    bool changed = ImGui::SliderScalar("##cars", ImGuiDataType_U32, &settings.cars, &no_cars,
                                       &most_cars, say("%u cars", "%u autos"),
                                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    explain(
        {"The fleet, whose size chapter 3 varies. Cars come and go only where you cannot see. "
         "Ctrl-click to type a number.",
         "La flota, cuyo tamaño varía el capítulo 3. Los autos entran y salen solo donde usted no "
         "ve. Ctrl-clic para escribir un número."});
    constexpr std::uint32_t most_people = 100'000;
    changed |= ImGui::SliderScalar("##people", ImGuiDataType_U32, &settings.people, &no_cars,
                                   &most_people, say("%u people", "%u personas"),
                                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    explain(
        {"On foot and on bicycles; fewer are out at night. They sleep and are relocated as the "
         "cars are.",
         "A pie y en bicicleta; de noche salen menos. Duermen y se reubican igual que los autos."});
    ImGui::BeginDisabled(!settings.algorithm.relocation);
    changed |= show_density(settings.relocation.density);
    changed |= ImGui::SliderInt("##cor", &settings.relocation.cars_per_point, 0, 10,
                                say("%d cars to a point (COR)", "%d autos por punto (COR)"),
                                ImGuiSliderFlags_AlwaysClamp);
    explain({"Cars put at each relocation point, where there is room (§2.5.3).",
             "Autos que se ponen en cada punto de reubicación, si caben (§2.5.3)."});
    changed |= ImGui::SliderFloat("##interval", &settings.relocation.interval, 0.5f, 30,
                                  say("Relocate every %.1f s", "Reubicar cada %.1f s"),
                                  ImGuiSliderFlags_AlwaysClamp);
    explain({"While you stay on one road. A new road brings a relocation at once (§2.5.1).",
             "Mientras siga en la misma calle. Una calle nueva reubica en el acto (§2.5.1)."});
    ImGui::EndDisabled();
    ImGui::PopItemWidth();
    return changed;
}

template <class Value>
bool show_switch(Value& value, Value on, Value off, Words title, Words help) {
    bool is_on = value == on;
    const bool changed = ImGui::Checkbox(say(title), &is_on);
    explain(help);
    if (changed) value = is_on ? on : off;
    return changed;
}

}  // namespace

bool show_controls(Settings& settings, std::size_t capacity) {
    constexpr std::size_t most_cars_on_slider = 1'000'000;
    bool changed = show_algorithms(settings.algorithm);
    changed |=
        show_sliders(settings, static_cast<std::uint32_t>(std::min(capacity, most_cars_on_slider)));
    changed |= show_switch(
        settings.car_occlusion, true, false,
        {"Buildings hide cars (PVS)", "Los edificios ocultan autos (PVS)"},
        {"Lets cars sleep and be relocated behind buildings and hills. Without it, only "
         "the frustum hides them, as in chapter 3.",
         "Deja que los autos duerman y se reubiquen tras edificios y lomas. Sin "
         "esto solo los oculta el frustum, como en el capítulo 3."});
    changed |=
        show_switch(settings.pvs_method, PvsMethod::fused, PvsMethod::prisms,
                    {"Buildings hide together (fused)", "Ocultan en conjunto (fusión)"},
                    {"Buildings hide together what none hides alone. Without it, one prism is "
                     "tried at a time, by supporting lines (§1.7.2).",
                     "Los edificios ocultan juntos lo que ninguno oculta solo. Sin esto se prueba "
                     "prisma a prisma, con líneas de soporte (§1.7.2)."});
    return changed;
}

}  // namespace malecon
