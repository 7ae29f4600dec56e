#include "workbench.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include "session/stage_parts.hpp"
#include "text/language.hpp"

namespace malecon {

Workbench::Workbench(const Source& source, const std::filesystem::path& drafts)
    : project(source, drafts) {
    site.follow(project);
    if (project.path().empty() && !source.name.empty() && site.map().roads.roads.empty())
        throw InputError(say(site.problems().empty() ? Text{source.name + " has no road.", {}}
                                                     : site.problems().front().words));
    project.begin_here();
    glm::dvec2 sum{};
    for (const Shape* shape : site.shapes()) sum += shape->bounds.centre();
    viewpoint.focus = {sum / static_cast<double>(std::max<std::size_t>(site.shapes().size(), 1)),
                       0};
    // On the nearest road that is more than a back lane, if there is one.
    const auto distance_to = [middle = viewpoint.focus](const Road& road) {
        return std::pair(road.road_class == RoadClass::service,
                         glm::distance(road.centre.front(), middle));
    };
    if (const std::vector<Road>& roads = site.map().roads.roads; !roads.empty())
        viewpoint.focus = std::ranges::min(roads, {}, distance_to).centre.front();
    for (const Grip& start : edits().grips_of("/scenario/start/place"))
        viewpoint.focus = start.place;
}

void Workbench::show_change() {
    is_changing_ = true;
    site.follow(project);
    ++revision;
}

void Workbench::commit() {
    notice.clear();
    show_change();
    is_changing_ = false;
    forget_what_is_gone();
    try {
        project.commit();
    } catch (const InputError& error) {
        notice = error.what();
    }
}

bool Workbench::build(bool waits) {
    if (!site.build(waits)) return false;
    ++revision;
    viewpoint.focus.z = site.ground().at(viewpoint.focus);
    return true;
}

void Workbench::undo() {
    project.draft.undo();
    commit();
}

void Workbench::redo() {
    project.draft.redo();
    commit();
}

void Workbench::forget_what_is_gone() {
    const auto is_gone = [&](const std::string& thing) {
        if (in_map(thing)) return std::ranges::count(site.shapes(), thing, &Shape::thing) == 0;
        return find(project.document(), thing) == nullptr && thing != "/town/style" &&
               thing != "/scenario";
    };
    std::erase_if(selection, is_gone);
    if (edits().opened_object().empty()) opened.clear();
    if (is_gone(grip)) grip.clear();
}

void Workbench::choose(Things things) {
    selection = std::move(things);
    grip.clear();
    if (!selection.empty() && !is_within(selection.front(), edits().opened_object() + "/part"))
        opened.clear();
}

std::string Workbench::thing_of(const Shape& shape) {
    return shape.thing == opened ? fmt::format("{}/part/{}", edits().opened_object(), shape.part)
                                 : shape.thing;
}

bool Workbench::is_chosen(const Shape& shape) {
    return std::ranges::count(selection, shape.thing == opened ? thing_of(shape) : shape.thing) > 0;
}

std::span<const Shape* const> Workbench::chosen_shapes() {
    if (std::tie(revision, selection, opened) != chosen_as_of_) {
        chosen_as_of_ = {revision, selection, opened};
        chosen_shapes_.clear();
        std::ranges::copy_if(site.shapes(), std::back_inserter(chosen_shapes_),
                             [&](const Shape* shape) { return is_chosen(*shape); });
    }
    return chosen_shapes_;
}

Box Workbench::extent() {
    Box box;
    for (const Shape* shape : chosen_shapes())
        box.add({bounds_of(shape->points), shape->floor(site.ground()) + shape->bottom,
                 shape->floor(site.ground()) + shape->top});
    if (!box.ground.empty()) return box;
    for (const std::string& thing : selection)
        for (const Grip& one :
             parent_of(thing).empty() ? std::vector<Grip>() : edits().grips_of(thing))
            box.add(
                {{one.place, one.place}, site.ground().at(one.place), site.ground().at(one.place)});
    return box;
}

std::vector<Problem> Workbench::problems() {
    std::vector<Problem> all = site.problems();
    for (auto& [words, thing, place] : all) {
        thing = outermost_item_of(thing);
        if (place || parent_of(thing).empty()) continue;
        if (const std::vector<Grip> grips = edits().grips_of(thing); !grips.empty())
            place = grips.front().place;
        else if (const auto shape = std::ranges::find(site.shapes(), thing, &Shape::thing);
                 shape != site.shapes().end())
            place = (*shape)->bounds.centre();
    }
    return all;
}

Things Workbench::scenario_things() const {
    Things things;
    for (const Form::Key& key : form_at("/scenario")->keys) {
        const std::string path = fmt::format("/scenario/{}", key.name);
        const Value* value = find(project.draft.document, path);
        if (value == nullptr) continue;
        if (key.name == "start" || key.name == "route" || key.name == "destination")
            things.push_back(path);
        for (std::size_t i = 0;
             key.kind == Form::Kind::sections && value->is_array() && i < value->size(); ++i)
            things.push_back(fmt::format("{}/{}", path, i));
    }
    return things;
}

void Workbench::look_at_selection(float points) {
    constexpr float least = 40;  // metres
    Rect area = extent().ground;
    if (area.empty())
        for (const Shape* shape : site.shapes())
            if (shape->kind != Shape::Kind::area) area.add(shape->bounds);
    if (area.empty()) return;
    viewpoint.focus = site.ground().under(area.centre());
    viewpoint.zoom = std::max({1.5f * area.size().x, 1.5f * area.size().y, least}) / points;
}

void Workbench::open_or_close() {
    const std::string copy = parent_of(chosen()) == "/town/copy" ? chosen() : "";
    selection = opened.empty() ? Things() : Things{opened};
    opened = copy;
}

void Workbench::erase_selection() {
    if (grip.empty() || !edits().remove_grip(grip)) edits().erase(std::exchange(selection, {}));
    grip.clear();
    commit();
}

void Workbench::use_tool(const Line& points) {
    Edits editing = edits();
    const std::optional<std::string> made = use(tool, editing, points, chosen());
    if (!made) {
        const bool needs_an_actor = tool == Tool::way || tool == Tool::reveal;
        notice = needs_an_actor
                     ? say("Choose a vehicle, a person, a cyclist or a prop first.",
                           "Elija antes un vehículo, una persona, un ciclista o un objeto.")
                     : say("That is not enough to make one.", "Eso no basta para crear uno.");
        return;
    }
    choose({*made});
    if (tool >= Tool::box && tool <= Tool::extrusion && opened.empty()) {
        open_or_close();
        selection = {edits().opened_object() + "/part/0"};
    }
    commit();
}

void Workbench::aim_sight(std::variant<std::monostate, std::string, glm::vec2> target) {
    sight_target_ = std::move(target);
    sight_revision_.reset();
}

const std::vector<SightMark>& Workbench::sight() {
    constexpr float near = 100;  // metres, within which lanes are marked if there is no route
    if (std::exchange(sight_revision_, revision) == revision) return sight_;
    sight_.clear();
    sight_shape_.reset();
    if (const auto* place = std::get_if<glm::vec2>(&sight_target_))
        sight_shape_ = person_at(*place);
    if (const auto* thing = std::get_if<std::string>(&sight_target_))
        if (const auto found = std::ranges::find(site.shapes(), *thing, &Shape::thing);
            found != site.shapes().end())
            sight_shape_ = **found;
    if (!sight_shape_ || !site.stage()) return sight_;
    const City& city = site.stage()->city();
    const bool has_route = site.played() && !site.played()->parts().scenario->route.empty();
    std::vector<const Shape*> standing;
    std::ranges::copy_if(site.shapes(), std::back_inserter(standing),
                         [&](const Shape* shape) { return !site.is_left_out(*shape); });
    sight_ = sight_of(*sight_shape_,
                      has_route ? line_of_route(*site.played()->parts().scenario, city)
                                : lanes_in(Rect::around(sight_shape_->bounds.centre(), near), city),
                      standing, site.ground());
    return sight_;
}

}  // namespace malecon
