#include "marks.hpp"

#include <fmt/format.h>

#include "drawings.hpp"
#include "editor/panels/words.hpp"
#include "session/stage_parts.hpp"

namespace malecon {
namespace {

void draw_sight(const Pen& pen, Workbench& bench) {
    for (const auto& [place, share] : bench.sight())
        pen.dot(place, std::clamp(1 / pen.outlook.zoom_at(place), 2.0f, 6.0f),
                ink(share == 0 ? colours::expiring
                               : colours::between(colours::awake, colours::drawn, share)));
    if (bench.sight_shape())
        pen.ring(bench.sight_shape()->bounds.centre(),
                 12 * pen.outlook.zoom_at(pen.ground.under(bench.sight_shape()->bounds.centre())),
                 ink(colours::sight));
}

/// Each point is joined to the last place where its actor was.
void draw_script(const Pen& pen, Workbench& bench, const std::string& thing) {
    const Value& document = bench.project.document();
    const bool is_the_drive = parent_of(thing) == "/scenario";
    const Ink colour = ink(is_the_drive ? colours::accent : colours::awake);
    std::optional<glm::vec2> last;
    for (const Grip& grip : bench.edits().grips_of(thing)) {
        const std::string key = last_of(grip.path);
        const std::string owner = parent_of(grip.path);
        const glm::vec3 place = place_of(grip, pen.ground);
        const bool is_a_trigger = form_at(owner) == form_at("/scenario/destination");
        if (!last && thing != "/scenario/route" && !pen.outlook.is_upright())
            pen.label(place, label_of(document, thing));
        if (is_a_trigger && find(document, owner + "/arrival") == nullptr)
            pen.ring(place, static_cast<float>(number_at(document, owner, "distance")),
                     ink(colours::prism));
        if (key == "toward" && last) {
            pen.arrow(*last, place, colour);
        } else if (is_a_trigger || key == "before") {
            pen.dot(place, 4, ink(key == "before" ? colours::relocation : colours::prism));
            if (last)
                pen.path(std::array<glm::vec2, 2>{*last, place}, false, ink(colours::prism, 90));
        } else {
            if (last && thing != "/scenario/route")
                pen.path(std::array<glm::vec2, 2>{*last, place}, false, colour, 1.5f);
            pen.dot(place, last ? 3.0f : 4.5f, colour);
            last = place;
        }
    }
}

void draw_moment(const Pen& pen, const Preview::Moment& moment) {
    const auto draw = [&](const Car& car, std::uint32_t rgb) {
        const glm::vec2 half =
            glm::max(glm::vec2(car.look.vehicle().length, car.look.vehicle().width) / 2.0f,
                     2.5f * pen.outlook.zoom_at({}));
        std::vector<glm::vec3> corners;
        for (const glm::vec2 corner : Rect{-half, half}.corners())
            corners.emplace_back(Siting{car.pose.position, car.pose.heading}.of(corner), 0);
        pen.face(corners, ink(rgb));
    };
    for (const std::vector<Car>* some : {&moment.cars, &moment.people, &moment.props})
        for (const Car& car : *some) draw(car, colours::text);
    draw(moment.player, colours::accent);
}

void draw_handles(const Pen& pen, Workbench& bench) {
    using Kind = ScreenHandle::Kind;
    for (const auto& [kind, point, place, grip] : handles_in(pen.outlook, bench)) {
        const Ink colour = ink(kind == Kind::grip && grip.path == bench.grip ? colours::relocation
                                                                             : colours::sight);
        const auto at = [&, middle = point](float x, float y) {
            return im(middle + glm::vec2(x, y));
        };
        if (kind != Kind::new_grip)  // so that it shows on a pale wall
            pen.list.AddCircleFilled(at(0, 0), kind == Kind::grip ? 6.5f : 9.5f,
                                     ink(colours::night, 170));
        if (kind == Kind::move)
            pen.list.AddQuadFilled(at(0, -7), at(7, 0), at(0, 7), at(-7, 0), colour);
        if (kind == Kind::turn) pen.list.AddCircle(at(0, 0), 6, colour, 0, 2.5f);
        if (kind == Kind::scale) pen.list.AddRect(at(-5, -5), at(5, 5), colour, 0, 0, 2.5f);
        if (kind == Kind::height)
            pen.list.AddTriangleFilled(at(0, -8), at(7, 4), at(-7, 4), colour);
        if (kind == Kind::grip) pen.list.AddRectFilled(at(-3, -3), at(4, 4), colour);
        if (kind == Kind::new_grip) pen.list.AddCircle(at(0, 0), 3, colour);
    }
}

void draw_sketch(const Pen& pen, const Workbench& bench, Line line) {
    if (line.empty()) return;
    const Gesture gesture = gesture_of(bench.tool);
    const Ink colour = ink(colours::sight);
    pen.dot(pen.ground.under(line.back()), 3, colour);
    if (gesture == Gesture::brush)
        pen.ring(line.back(), brush_radius(bench.project.draft.document, bench.chosen()), colour);
    if (line.size() < 2) return;
    pen.label(pen.ground.under(line.back()),
              fmt::format("{:.0f} m", glm::distance(line.back(), line[line.size() - 2])));
    const bool is_a_rectangle =
        line.size() == 2 &&
        (gesture == Gesture::outline || (bench.tool >= Tool::box && bench.tool <= Tool::roof));
    if (is_a_rectangle && ImGui::IsMouseDown(ImGuiMouseButton_Left))
        line = polygon_of(bounds_of(line)).rings.front();
    pen.path(line, gesture == Gesture::outline || is_a_rectangle, colour, 2);
}

}  // namespace

void draw_marks(const Pen& pen, Workbench& bench, const Pointer& pointer,
                const Preview::Moment* moment) {
    const Site& site = bench.site;
    if (!pen.outlook.is_upright()) {
        if (site.played() && !site.played()->parts().scenario->route.empty()) {
            const Polyline route =
                line_of_route(*site.played()->parts().scenario, site.played()->city());
            for (std::size_t i = 1; i < route.size(); ++i)
                pen.line(route[i - 1], route[i], ink(colours::accent, 170), 2);
        }
        draw_sight(pen, bench);
        for (const Problem& problem : bench.problems())
            if (problem.place) {
                pen.dot(pen.ground.under(*problem.place), 8, ink(colours::expiring));
                pen.dot(pen.ground.under(*problem.place), 3, ink(colours::night));
            }
    }
    for (const std::string& thing : bench.scenario_things()) draw_script(pen, bench, thing);
    if (moment != nullptr && pen.outlook.kind() == Outlook::Kind::top) draw_moment(pen, *moment);
    for (const Shape* shape :
         bench.opened.empty() ? std::span<const Shape* const>() : site.shapes())
        if (shape->thing == bench.opened) draw_outline(pen, *shape, ink(colours::accent, 110));
    for (const Shape* shape : bench.chosen_shapes()) draw_outline(pen, *shape, ink(colours::sight));
    draw_handles(pen, bench);
    draw_sketch(pen, bench, pointer.sketch());
    if (const std::optional<Rect> box = pointer.box())
        pen.list.AddRect(im(box->min), im(box->max), ink(colours::sight));
}

}  // namespace malecon
