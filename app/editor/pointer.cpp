#include "pointer.hpp"

#include <glm/trigonometric.hpp>

#include <ranges>

#include "town/anchors.hpp"

namespace malecon {
namespace {

constexpr float touch = 7;  // points within which the mouse is on a thing, or has not moved

bool is_held(SDL_Keymod keys) { return (SDL_GetModState() & keys) != 0; }

}  // namespace

void Pointer::handle(const SDL_Event& event, std::span<const Outlook> outlooks, bool is_free) {
    if (event.type < SDL_MOUSEMOTION || event.type > SDL_MOUSEWHEEL) return;
    if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
        mouse_ = {event.button.x, event.button.y};
    const auto under = std::ranges::find_if(
        outlooks, [&](const Outlook& one) { return one.rect().contains(mouse_); });
    const Outlook* outlook = under != outlooks.end() && is_free ? &*under : nullptr;
    if (drag_) outlook = &drag_->outlook;
    spot_.reset();
    if (outlook == nullptr) return;
    const glm::vec2 place = outlook->on_ground(mouse_, bench_.site.ground());
    spot_ = snapped(place, touch * outlook->zoom_at(bench_.site.ground().under(place)),
                    bench_.tool >= Tool::road && bench_.tool <= Tool::junction);

    if (drag_)
        drag_->has_moved = drag_->has_moved || glm::distance(mouse_, drag_->from) > touch / 2;
    is_behind_ = is_dragging();
    if (event.type == SDL_MOUSEBUTTONUP && drag_) return release(event.button);
    if (drag_) return;
    if (event.type == SDL_MOUSEBUTTONDOWN) press(event.button, *outlook);
    if (event.type == SDL_MOUSEWHEEL) zoom(static_cast<float>(event.wheel.y), *outlook);
}

float Pointer::snapped(float metres) const {
    return bench_.grid == 0 || is_held(KMOD_ALT) ? metres
                                                 : std::round(metres / bench_.grid) * bench_.grid;
}

glm::vec2 Pointer::snapped(glm::vec2 place, float reach, bool joins,
                           const std::string& unless) const {
    glm::vec2 best(snapped(place.x), snapped(place.y));
    if (!joins || is_held(KMOD_ALT)) return best;
    float least = std::numeric_limits<float>::max();
    const auto offer = [&](glm::vec2 point, float within, float cost) {
        const float gap = glm::distance(point, place);
        if (gap > within || gap + cost >= least) return;
        least = gap + cost;
        best = point;
    };
    if (!points_.empty()) offer(points_.front(), reach, 0);
    for (const Shape* shape : bench_.site.shapes()) {
        if (shape->kind != Shape::Kind::road || shape->thing == unless ||
            shape->bounds.distance_to(place) > reach)
            continue;
        const float within = std::max(reach, shape->width / 2);
        offer(foot_on(shape->points, place).place, within, 2 * within);
        for (const glm::vec2 end : {shape->points.front(), shape->points.back()})
            offer(end, within, 0);
        if (is_within(shape->thing, "/town"))
            for (const Grip& grip : bench_.edits().grips_of(shape->thing))
                offer(grip.place, within, 0);
    }
    return best;
}

std::optional<Pick> Pointer::hit_in(const Outlook& outlook) const {
    const Ground& ground = bench_.site.ground();
    const auto [from, step] = outlook.ray_at(mouse_);
    const glm::vec2 place = outlook.on_ground(mouse_, ground);
    return pick(bench_.site.shapes(), ground, from, step,
                outlook.is_upright() ? std::nullopt : std::optional(place),
                touch * outlook.zoom_at(ground.under(place)));
}

void Pointer::press(const SDL_MouseButtonEvent& button, const Outlook& outlook) {
    Drag drag{Drag::Kind::tool, outlook, mouse_, bench_.viewpoint};
    bench_.notice.clear();
    if (button.button != SDL_BUTTON_LEFT) {
        const bool orbits = button.button == SDL_BUTTON_RIGHT &&
                            outlook.kind() == Outlook::Kind::perspective && !is_held(KMOD_SHIFT);
        drag.kind = orbits ? Drag::Kind::orbit : Drag::Kind::pan;
    } else if (bench_.tool == Tool::select) {
        press_to_select(drag, button.clicks);
    } else if (gesture_of(bench_.tool) == Gesture::none ||
               (button.clicks > 1 && gesture_of(bench_.tool) != Gesture::brush)) {
        return click_with_tool(outlook, button.clicks);
    } else if (gesture_of(bench_.tool) == Gesture::outline && points_.size() > 2 &&
               glm::distance(spot_.value(), points_.front()) <
                   touch * outlook.zoom_at({points_.front(), bench_.viewpoint.focus.z})) {
        finish();
        return;
    } else {
        points_.push_back(spot_.value());
    }
    drag_ = std::move(drag);
}

/// A drag moves a thing of the map, or an area, only once that is chosen. Otherwise it draws a box.
void Pointer::press_to_select(Drag& drag, int clicks) {
    const Outlook& outlook = drag.outlook;
    const Ground& ground = bench_.site.ground();
    const auto take = [&](const ScreenHandle& handle) {
        const Box extent = bench_.extent();
        drag.kind = Drag::Kind::handle;
        drag.handle = handle;
        drag.things = bench_.selection;
        drag.pivot = {extent.ground.centre(), extent.bottom};
        bench_.grip = handle.kind == ScreenHandle::Kind::grip ? handle.grip.path : "";
    };
    if (clicks > 1 && parent_of(bench_.chosen()) == "/town/copy") bench_.open_or_close();
    for (const std::vector<ScreenHandle> handles = handles_in(outlook, bench_);
         const ScreenHandle& handle : handles | std::views::reverse)
        if (glm::distance(handle.point, mouse_) < touch) return take(handle);
    const std::optional<Pick> hit = hit_in(outlook);
    if (!hit || hit->shape->kind != Shape::Kind::actor)
        for (const std::string& thing : bench_.scenario_things())
            for (const Grip& grip : bench_.edits().grips_of(thing))
                if (const auto point = outlook.on_screen(place_of(grip, ground));
                    point && glm::distance(*point, mouse_) < touch) {
                    bench_.choose({thing});
                    return take({ScreenHandle::Kind::grip, *point, place_of(grip, ground), grip});
                }

    drag.kind = Drag::Kind::box;
    drag.things = is_held(KMOD_SHIFT) ? bench_.selection : Things();
    if (!hit) return bench_.choose(drag.things);
    const std::string thing = bench_.thing_of(*hit->shape);
    if (!bench_.is_chosen(*hit->shape) || is_held(KMOD_SHIFT)) {
        Things things = drag.things;
        if (std::erase(things, thing) == 0) things.push_back(thing);
        bench_.choose(std::move(things));
        if (in_map(thing) || hit->shape->kind == Shape::Kind::area || is_held(KMOD_SHIFT)) return;
    }
    const auto [from, step] = outlook.ray_at(mouse_);
    const auto met = hit->shape->first_hit(from, step, hit->shape->floor(ground));
    take({ScreenHandle::Kind::move, mouse_,
          met ? from + step * met->first : ground.under(outlook.on_ground(mouse_, ground))});
}

void Pointer::click_with_tool(const Outlook& outlook, int clicks) {
    if (clicks > 1 && finish()) return;
    const std::optional<Pick> hit = hit_in(outlook);
    if (bench_.tool == Tool::sight && hit && hit->shape->kind >= Shape::Kind::model)
        bench_.aim_sight(hit->shape->thing);
    else if (bench_.tool == Tool::sight)
        bench_.aim_sight(outlook.on_ground(mouse_, bench_.site.ground()));
    if (bench_.tool != Tool::paint || !hit || parent_of(hit->shape->thing) != "/town/copy") return;
    bench_.opened = hit->shape->thing;
    bench_.choose({bench_.thing_of(*hit->shape)});
    bench_.edits().paint_face(bench_.chosen(), hit->face, bench_.paint);
    bench_.commit();
}

void Pointer::release(const SDL_MouseButtonEvent& button) {
    follow();
    const Drag drag = std::exchange(drag_, std::nullopt).value();
    if (button.button == SDL_BUTTON_RIGHT && !drag.has_moved) finish();
    if (drag.kind == Drag::Kind::handle && drag.has_moved) {
        for (const std::string& thing : bench_.selection)
            if (parent_of(thing) == "/town/road") bench_.edits().join_crossings(thing);
        bench_.commit();
    }
    if (drag.kind == Drag::Kind::box && drag.has_moved) select_in_box(drag);
    if (drag.kind != Drag::Kind::tool) return;
    const Gesture gesture = gesture_of(bench_.tool);
    const bool is_one_stroke =
        drag.has_moved && points_.size() == 1 && glm::distance(mouse_, drag.from) > 2 * touch;
    if (is_one_stroke) points_.push_back(spot_.value());
    if (is_one_stroke || gesture == Gesture::spot || gesture == Gesture::brush) finish();
}

void Pointer::zoom(float notches, const Outlook& outlook) {
    Viewpoint& viewpoint = bench_.viewpoint;
    const float before = viewpoint.zoom;
    viewpoint.zoom = std::clamp(before * std::pow(0.8f, notches), 0.005f, 60.0f);
    const glm::vec3 under = outlook.on_plane(mouse_, viewpoint.focus);
    viewpoint.focus = glm::mix(under, viewpoint.focus, viewpoint.zoom / before);
}

void Pointer::follow() {
    constexpr float turning = 0.008f;  // radians to a point
    if (!std::exchange(is_behind_, false) || !drag_) return;
    const Drag& drag = *drag_;
    Viewpoint& viewpoint = bench_.viewpoint;
    const glm::vec3 focus = drag.viewpoint.focus;
    if (drag.kind == Drag::Kind::pan) {
        viewpoint.focus =
            focus + drag.outlook.on_plane(drag.from, focus) - drag.outlook.on_plane(mouse_, focus);
        if (!drag.outlook.is_upright())
            viewpoint.focus.z +=
                bench_.site.ground().at(viewpoint.focus) - bench_.site.ground().at(focus);
    }
    if (drag.kind == Drag::Kind::orbit) {
        viewpoint.yaw = drag.viewpoint.yaw - turning * (mouse_.x - drag.from.x);
        viewpoint.pitch =
            std::clamp(drag.viewpoint.pitch + turning * (mouse_.y - drag.from.y), 0.03f, 1.5f);
    }
    if (drag.kind == Drag::Kind::handle) drag_handle(drag);
    constexpr float between_dabs = 10;  // metres
    if (drag.kind == Drag::Kind::tool && gesture_of(bench_.tool) == Gesture::brush && spot_ &&
        glm::distance(*spot_, points_.back()) > between_dabs)
        points_.push_back(*spot_);
}

/// Each frame begins again from the document as it was at the press.
void Pointer::drag_handle(const Drag& drag) {
    using Kind = ScreenHandle::Kind;
    constexpr float notch = glm::radians(5.0f);
    const ScreenHandle& handle = drag.handle;
    const glm::vec3 from = drag.outlook.on_plane(drag.from, handle.place);
    const glm::vec3 to = drag.outlook.on_plane(mouse_, handle.place);
    const glm::vec2 before = from - drag.pivot;
    const glm::vec2 after = to - drag.pivot;
    bench_.project.draft.revert();
    Motion motion{drag.pivot};
    if (handle.kind == Kind::move)
        motion.shift = {snapped(to.x - from.x), snapped(to.y - from.y), snapped(to.z - from.z)};
    if (handle.kind == Kind::scale)
        motion.scale = std::clamp(glm::length(after) / glm::length(before), 0.05f, 20.0f);
    if (handle.kind == Kind::turn)
        motion.turn = std::atan2(cross(before, after), glm::dot(before, after));
    if (bench_.grid > 0 && !is_held(KMOD_ALT))
        motion.turn = std::round(motion.turn / notch) * notch;
    if (handle.kind == Kind::height) {
        const float rise = (drag.from.y - mouse_.y) * drag.outlook.zoom_at(handle.place) /
                           std::max(drag.outlook.up().z, 0.3f);
        bench_.selection = {bench_.edits().stretch(
            drag.things.front(), snapped(bench_.site.ground().rise_of(handle.place) + rise))};
    } else if (handle.kind >= Kind::grip) {
        drag_grip(drag, to - from);
    } else {
        bench_.selection = bench_.edits().move(drag.things, motion);
    }
    bench_.show_change();
}

void Pointer::drag_grip(const Drag& drag, glm::vec3 shift) {
    const ScreenHandle& handle = drag.handle;
    const std::string& thing = drag.things.front();
    bench_.grip = handle.kind == ScreenHandle::Kind::new_grip
                      ? bench_.edits().add_grip(handle.grip.path)
                      : handle.grip.path;
    // Its neighbours' points move with it, so only an end that is free looks for a road to join.
    const bool joins = parent_of(thing) == "/town/road" &&
                       std::ranges::count(bench_.edits().grips_of("/town/road"), handle.grip.place,
                                          &Grip::place) == 1;
    glm::vec3 to(snapped(glm::vec2(handle.place + shift),
                         touch * drag.outlook.zoom_at(handle.place), joins, thing),
                 handle.grip.place.z);
    if (drag.outlook.is_upright())
        to = {glm::mix(glm::vec2(handle.place), glm::vec2(to),
                       glm::abs(glm::vec2(drag.outlook.right()))),
              snapped(to.z + shift.z)};
    bench_.edits().move_grip(bench_.grip, to);
}

void Pointer::select_in_box(const Drag& drag) {
    const Rect box = bounds_of(std::array{drag.from, mouse_});
    Things things = drag.things;
    for (const Shape* shape : bench_.site.shapes()) {
        if (!shape->bounds.overlaps(drag.outlook.area()) ||
            (!bench_.opened.empty() && shape->thing != bench_.opened))
            continue;
        const bool is_in = std::ranges::all_of(shape->points, [&](glm::vec2 corner) {
            const auto point = drag.outlook.on_screen(bench_.site.ground().under(corner));
            return point && box.contains(*point);
        });
        if (is_in) things.push_back(bench_.thing_of(*shape));
    }
    std::ranges::sort(things);
    things.erase(std::ranges::unique(things).begin(), things.end());
    bench_.choose(std::move(things));
}

bool Pointer::finish() {
    if (points_.empty()) return false;
    drag_.reset();
    bench_.use_tool(std::exchange(points_, {}));
    return true;
}

bool Pointer::cancel() {
    const bool had_any = !points_.empty() || drag_;
    if (drag_ && drag_->kind == Drag::Kind::handle) {
        bench_.project.draft.revert();
        bench_.selection = drag_->things;
        bench_.commit();
    }
    points_.clear();
    drag_.reset();
    return had_any;
}

bool Pointer::drop_last_point() {
    if (points_.empty() || drag_) return false;
    points_.pop_back();
    return true;
}

Line Pointer::sketch() const {
    Line line = points_;
    if (spot_ && gesture_of(bench_.tool) != Gesture::none) line.push_back(*spot_);
    return line;
}

std::optional<Rect> Pointer::box() const {
    if (!is_dragging() || drag_->kind != Drag::Kind::box) return std::nullopt;
    return bounds_of(std::array{drag_->from, mouse_});
}

}  // namespace malecon
