#include <fmt/format.h>

#include "desktop/panels/theme.hpp"
#include "side_panels.hpp"
#include "words.hpp"

namespace malecon {
namespace {

/// A double click brings it into view.
void show_thing(Workbench& bench, const std::string& thing, const std::string& label,
                float points) {
    ImGui::PushID(thing.c_str());
    const float left = ImGui::GetCursorPosX();
    if (ImGui::Selectable("##thing", std::ranges::count(bench.selection, thing) > 0)) {
        Things things = ImGui::GetIO().KeyShift ? bench.selection : Things();
        if (std::erase(things, thing) == 0) things.push_back(thing);
        bench.choose(std::move(things));
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        bench.look_at_selection(points);
    ImGui::SameLine(left);
    show_any_text(label, ink(colours::text));
    ImGui::PopID();
}

void show_lists_of(Workbench& bench, const std::string& owner, float points) {
    constexpr std::size_t few = 12;
    const Value& document = bench.project.document();
    for (const Form::Key& key : form_at(owner)->keys) {
        const std::string path = fmt::format("{}/{}", owner, key.name);
        const Value* list = find(document, path);
        if (list == nullptr) continue;
        if (owner == "/scenario" &&
            (key.name == "start" || key.name == "route" || key.name == "destination"))
            show_thing(bench, path, word_for(key.name), points);
        if (key.kind != Form::Kind::sections || !list->is_array() ||
            !ImGui::TreeNodeEx(path.c_str(),
                               list->size() < few ? ImGuiTreeNodeFlags_DefaultOpen : 0, "%s (%zu)",
                               word_for(key.name).c_str(), list->size()))
            continue;
        for (std::size_t i = 0; i < list->size(); ++i) {
            const std::string thing = fmt::format("{}/{}", path, i);
            show_thing(bench, thing, label_of(document, thing), points);
            if (thing == bench.edits().opened_object()) show_lists_of(bench, thing, points);
        }
        ImGui::TreePop();
    }
}

}  // namespace

void show_list(Workbench& bench, float points) {
    ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, 1.2f * em());
    show_thing(bench, "/town", say("The town", "La ciudad"), points);
    show_thing(bench, "/town/style", say("Its palette", "Su paleta"), points);
    show_lists_of(bench, "/town", points);
    ImGui::Separator();
    show_thing(bench, "/scenario", say("The scenario", "El escenario"), points);
    show_lists_of(bench, "/scenario", points);
    ImGui::PopStyleVar();
    for (const char* key : {"cue", "junction"}) {
        if (bench.chosen() != "/scenario" || !ImGui::SmallButton(("+ " + word_for(key)).c_str()))
            continue;
        const Value busy{{"place", Edits::place(bench.viewpoint.focus)}, {"activity", 2}};
        bench.choose({bench.edits().add(fmt::format("/scenario/{}", key),
                                        key == std::string_view("cue") ? Value::object() : busy)});
        bench.commit();
    }
}

}  // namespace malecon
