#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "desktop/panels/theme.hpp"
#include "edit/palette.hpp"
#include "fields.hpp"
#include "side_panels.hpp"
#include "town/road_surgery.hpp"
#include "words.hpp"

namespace malecon {
namespace {

const char* compass_point(double degrees) {
    constexpr std::array<Words, 8> points{{{"E", "E"},
                                           {"NE", "NE"},
                                           {"N", "N"},
                                           {"NW", "NO"},
                                           {"W", "O"},
                                           {"SW", "SO"},
                                           {"S", "S"},
                                           {"SE", "SE"}}};
    return say(points.at((std::lround(degrees / 45) + 8) % 8));
}

/// A tick for whether a list of the junction has an item of those headings, or lacks it.
bool show_tick(Value& junction, const char* list, const Value& headings, bool is_ticked_if_listed) {
    const auto is_alike = [&](const Value& item) {
        return std::equal(
            item.begin(), item.end(), headings.begin(), headings.end(),
            [](const Value& one, const Value& other) {
                return one.is_number() &&
                       std::cos(glm::radians(one.get<double>() - other.get<double>())) > 0.98;
            });
    };
    Value items = junction.value(list, Value::array());
    const auto found = std::find_if(items.begin(), items.end(), is_alike);
    bool is_ticked = (found != items.end()) == is_ticked_if_listed;
    if (!items.is_array() ||
        !ImGui::Checkbox(fmt::format("##{}{}", list, headings.dump()).c_str(), &is_ticked))
        return false;
    if (found != items.end())
        items.erase(found);
    else
        items.push_back(headings);
    junction[list] = std::move(items);
    return true;
}

/// A row for each road that comes in: whether it has priority, and where it may go.
bool show_arms(Value& junction, const Edits& edits, const RoadPlan& plan) {
    const std::optional<JunctionId> id =
        junction_near(plan, edits.place_of(junction.value("at", Value())).value_or(glm::vec3()));
    if (!id) return false;
    std::vector<double> ways_in;
    std::vector<double> headings;  // of the ways out
    for (const Arm& arm : arms_of(plan, *id)) {
        const Road& road = plan.roads[index_of(arm.road)];
        const double heading = std::round(glm::degrees(arm.heading));
        const bool is_two_way = road.lanes_backward > 0 || road.is_single_track;
        if (is_two_way || arm.is_at_end) ways_in.push_back(heading);
        if (is_two_way || !arm.is_at_end) headings.push_back(heading);
    }
    const auto column = [&](std::size_t number) {
        ImGui::SameLine((7.6f + 1.7f * static_cast<float>(number)) * em());
    };
    ImGui::Separator();
    ImGui::TextDisabled("%s", say("From, priority; to", "De, prioridad; a"));
    for (std::size_t i = 0; i < headings.size(); ++i) {
        column(i);
        ImGui::TextDisabled("%s", compass_point(headings[i]));
    }
    bool is_changed = false;
    for (const double from : ways_in) {
        ImGui::TextUnformatted(compass_point(from));
        ImGui::SameLine(3.5f * em());
        is_changed = show_tick(junction, "priority", from, true) || is_changed;
        for (std::size_t i = 0; i < headings.size(); ++i) {
            if (headings[i] == from) continue;
            column(i);
            is_changed = show_tick(junction, "bans", {from, headings[i]}, false) || is_changed;
        }
    }
    return is_changed;
}

/// What the map or the style has, where the thing's own table is silent.
Value usual_values(const Workbench& bench, const Edits& edits, const std::string& thing) {
    if (thing == "/town/style") {
        Value table = table_of(bench.site.town().style.value_or(bench.site.map().style));
        table["base"] = bench.site.usual_style().value_or("");
        return table;
    }
    const auto own = is_within(thing, "/town") ? edits.own_copy_of(thing) : std::nullopt;
    Value usual = own ? own->second : Value::object();
    if (parent_of(thing) == "/town/road")
        usual["leads_on"] = find(edits.document(), "/town/base") == nullptr;
    return usual;
}

void show_first_steps() {
    constexpr std::array<Words, 5> steps{{
        {"Click a thing to change it here, or pick a tool above.",
         "Haga clic en una cosa para cambiarla aquí, o elija una herramienta."},
        {"The wheel zooms. The right button pans, and in perspective it orbits.",
         "La rueda acerca. El botón derecho desplaza, y en perspectiva orbita."},
        {"1 to 4 make one view large. F shows everything.",
         "De 1 a 4 amplían una vista. F lo muestra todo."},
        {"Arrows mark the lanes that have traffic.",
         "Las flechas marcan los carriles con tráfico."},
        {"T drives from the cursor, and Escape comes back.",
         "T conduce desde el cursor, y Escape vuelve."},
    }};
    for (const Words& step : steps) {
        show_any_text(say(step), ink(colours::faint), ImGui::GetContentRegionAvail().x);
        ImGui::Spacing();
    }
}

void show_buttons(Workbench& bench, const std::string& thing) {
    if (thing == "/town/style") {
        ImGui::SetNextItemWidth(-1);
        ImGui::SliderFloat("##hour", &bench.hour, 0, 24,
                           say("Shown at %.1f h", "Se ve a las %.1f h"));
    }
    if (parent_of(thing) == "/town/copy" &&
        ImGui::Button(say("Edit its parts", "Editar sus piezas")))
        bench.open_or_close();
    if (!bench.opened.empty() && ImGui::Button(say("Close the object", "Cerrar el objeto")))
        bench.open_or_close();
    if (const Form* form = form_at(thing);
        form != nullptr && form->key("action") != nullptr &&
        ImGui::Button(say("Show where it is seen from", "Mostrar desde dónde se ve")))
        bench.aim_sight(thing);
}

}  // namespace

/// It edits a copy of the document, so that a thing of the map gets an entry only if it is changed.
void show_inspector(Workbench& bench) {
    const std::string chosen = bench.chosen() == "/scenario/route" ? "/scenario" : bench.chosen();
    if (chosen.empty()) {
        if (bench.selection.empty())
            show_first_steps();
        else
            ImGui::TextDisabled(say("%zu things are chosen.", "Hay %zu cosas elegidas."),
                                bench.selection.size());
        return show_buttons(bench, "");
    }
    show_any_text(label_of(bench.project.document(), chosen), ink(colours::accent));
    show_buttons(bench, chosen);
    if (bench.chosen() != chosen && bench.chosen() != "/scenario/route") return;

    Value document = bench.project.document();
    Edits edits(document, bench.site.map(), bench.opened);
    const std::string thing = edits.adopt(chosen, false);
    if (form_at(thing) == nullptr) return;
    FieldSetting setting{bench.viewpoint.focus, {}};
    if (const Value* parameters =
            is_within(thing, "/scenario") ? find(document, "/scenario/parameters") : nullptr)
        for (const auto& item : parameters->items()) setting.parameters.push_back(item.key());
    Value table = thing == "/scenario" ? edits.scenario() : reach(document, thing);
    if (table.is_string() && thing == "/town/style") table = {{"base", table}};
    if (!table.is_object()) table = Value::object();

    ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, em() / 2);
    bool is_changed = show_fields(table, thing, usual_values(bench, edits, thing), setting);
    if (parent_of(thing) == "/town/junction" && bench.site.stage())
        is_changed =
            show_arms(table, edits, bench.site.stage()->city().network.plan()) || is_changed;
    ImGui::PopStyleVar();
    if (!is_changed) return;
    edits.replace(thing, std::move(table));
    bench.project.document() = std::move(document);
    if (thing != chosen) bench.selection = {thing};
    bench.show_change();
}

}  // namespace malecon
