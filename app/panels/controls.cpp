#include "controls.hpp"

#include "theme.hpp"

namespace malecon {
namespace {

constexpr std::uint32_t most_cars_on_slider = 1'000'000;

bool show_algorithm(Algorithm& chosen, Algorithm algorithm, const char* help) {
    const bool clicked = ImGui::RadioButton(title_of(algorithm), chosen == algorithm);
    explain(help);
    if (clicked) chosen = algorithm;
    return clicked;
}

}  // namespace

const char* title_of(Algorithm algorithm) {
    if (algorithm.tbv) return algorithm.relocation ? "A.TBV+Reubicación" : "A.TBV";
    return algorithm.relocation ? "A.Reubicación" : "A.Básico";
}

bool show_controls(Settings& settings) {
    constexpr float second_column = 128;
    constexpr std::uint32_t no_cars = 0;
    bool changed =
        show_algorithm(settings.algorithm, {false, false},
                       "Moves every car on every tick, and tests it against the frustum.");
    ImGui::SameLine(second_column);
    changed |= show_algorithm(
        settings.algorithm, {false, true},
        "Moves hidden cars to hidden places near you, so that a few look like many (§2.5).");
    changed |= show_algorithm(settings.algorithm, {true, false},
                              "Hidden cars sleep in temporal bounding volumes, and cost nothing "
                              "until one shows or expires (§2.4).");
    ImGui::SameLine(second_column);
    changed |= show_algorithm(settings.algorithm, {true, true}, "Both together (§2.6).");

    ImGui::PushItemWidth(-FLT_MIN);
    changed |= ImGui::SliderScalar("##cars", ImGuiDataType_U32, &settings.cars, &no_cars,
                                   &most_cars_on_slider, "%u cars",
                                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    explain("Cars come and go only where you cannot see. Ctrl-click to type a number.");
    ImGui::BeginDisabled(!settings.algorithm.relocation);
    changed |= ImGui::SliderInt("##cor", &settings.relocation.cars_per_point, 0, 10, "COR %d",
                                ImGuiSliderFlags_AlwaysClamp);
    explain("Cars put at each relocation point (§2.5.3).");
    changed |= ImGui::SliderFloat("##interval", &settings.relocation.interval, 0.5f, 30,
                                  "Relocate every %.1f s", ImGuiSliderFlags_AlwaysClamp);
    explain("While you stay on one road. A new road brings a relocation at once (§2.5.1).");
    ImGui::EndDisabled();
    ImGui::PopItemWidth();

    bool by_pvs = settings.culling == Culling::pvs;
    if (ImGui::Checkbox("PVS for the city", &by_pvs)) {
        settings.culling = by_pvs ? Culling::pvs : Culling::frustum;
        changed = true;
    }
    explain(
        "Leaves out the buildings and streets that other buildings hide (§1.7.2). The picture "
        "stays the same.");
    ImGui::SameLine();
    changed |= ImGui::Checkbox("PVS for cars", &settings.car_occlusion);
    explain(
        "Lets cars sleep and be relocated behind buildings. Without it, only the frustum hides "
        "them, as in chapter 3.");
    if (bool fused = settings.pvs_method == PvsMethod::fused;
        ImGui::Checkbox("Fuse occluders", &fused)) {
        settings.pvs_method = fused ? PvsMethod::fused : PvsMethod::prisms;
        changed = true;
    }
    explain(
        "Buildings hide together what none hides alone. Without it, one prism is tried at a time, "
        "by supporting lines (§1.7.2).");
    return changed;
}

}  // namespace malecon
