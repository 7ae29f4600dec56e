#include "culling_panel.hpp"

#include "text/names.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

/// In the order of Culling.
constexpr std::array<Words, culling_names.size()> methods{{
    {"What the eye's cell may see, worked out beforehand (§1.7.2). Underground, as tunnels.",
     "Lo que la celda del ojo puede ver, calculado de antemano (§1.7.2). Bajo tierra, como "
     "tunnels."},
    {"Draws everything.", "Lo dibuja todo."},
    {"Tests every object against the six planes of the frustum (§1.3.1).",
     "Prueba cada objeto contra los seis planos del frustum (§1.3.1)."},
    {"Tests squares of the ground, and objects only in those partly in view.",
     "Prueba cuadrados del suelo, y los objetos solo en los que se ven en parte."},
    {"Tests cubes within cubes (§1.1.1.3).", "Prueba cubos dentro de cubos (§1.1.1.3)."},
    {"Walks a tree of walls from near to far, and stops at what they cover. The tree is built when "
     "first chosen.",
     "Recorre un árbol de paredes de cerca a lejos, y se detiene en lo que tapan. El árbol se "
     "construye al elegirlo."},
    {"Looks from tunnel to tunnel through the openings in view. Above ground, as frustum.",
     "Mira de túnel en túnel por las aberturas a la vista. En la superficie, como frustum."},
}};
/// In the order of TbvHome.
constexpr std::array<Words, tbv_home_names.size()> homes{{
    {"The regular grid, which the thesis chose (§2.2).",
     "La rejilla regular, que eligió la tesis (§2.2)."},
    {"An octree, updated through the lowest common ancestor (§1.4.2).",
     "Un octree, actualizado por el padre inmediato superior (§1.4.2)."},
    {"The BSP tree of the walls (§1.4.1).", "El árbol BSP de las paredes (§1.4.1)."},
}};

template <class Value, std::size_t Count>
bool show_choice(const char* title, Value& chosen, const Names<Value, Count>& names,
                 const std::array<Words, Count>& helps) {
    const Value before = chosen;
    ImGui::PushID(&helps);
    ImGui::SetNextItemWidth(ImGui::CalcTextSize(title).x + 5.2f * em());
    if (ImGui::BeginCombo("##choice", (title + name_in(names, chosen)).c_str())) {
        for (const auto& [name, value] : names) {
            if (ImGui::Selectable(std::string(name).c_str(), value == chosen)) chosen = value;
            explain(helps[index_of(value)]);
        }
        ImGui::EndCombo();
    } else {
        explain(helps[index_of(chosen)]);
    }
    ImGui::PopID();
    return chosen != before;
}

bool show_detail(float& least_size) {
    const auto height = static_cast<float>(pixels().y);
    float size = least_size * height;
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool changed = ImGui::SliderFloat(
        "##detail", &size, 0, 200, say("Drop under %.0f pixels", "Omitir bajo %.0f píxeles"),
        ImGuiSliderFlags_AlwaysClamp);
    explain(
        {"Leaves out objects that look smaller than this. Above 0, it changes the picture.",
         "Omite los objetos que se ven más pequeños que esto. Por encima de 0, cambia la imagen."});
    if (changed) least_size = size / height;
    return changed;
}

}  // namespace

bool show_culling(Settings& settings, const Frame& frame) {
    bool changed = show_choice(say("Cull: ", "Usar: "), settings.culling, culling_names, methods);
    ImGui::SameLine();
    changed |= show_choice("TBV: ", settings.tbv.home, tbv_home_names, homes);
    if (settings.culling == Culling::grid) changed |= show_detail(settings.least_size);
    ImGui::PushFont(font(Font::small));
    ImGui::TextDisabled(
        say("%zu tested, %zu drawn, in %.3f ms", "%zu probados, %zu dibujados, en %.3f ms"),
        frame.objects_tested, frame.objects.size(), frame.culling_seconds * 1000);
    ImGui::PopFont();
    explain({"Static objects, and the nodes that stand for several, on the last tick.",
             "Objetos estáticos, y los nodos que representan a varios, en el último paso."});
    return changed;
}

}  // namespace malecon
