#include "handles.hpp"

namespace malecon {
namespace {

constexpr float clear = 22;  // points between a handle and what it is for

void add_grips(const Outlook& outlook, Workbench& bench, std::vector<ScreenHandle>& handles) {
    const std::vector<Grip> grips = bench.edits().grips_of(bench.chosen());
    const auto add = [&](ScreenHandle::Kind kind, glm::vec3 place, const Grip& grip) {
        if (const std::optional<glm::vec2> point = outlook.on_screen(place))
            handles.push_back({kind, *point, place, grip});
    };
    const Ground& ground = bench.site.ground();
    for (std::size_t i = 0; i < grips.size(); ++i) {
        const std::string list = parent_of(grips[i].path);
        const Grip& next = grips[(i + 1) % grips.size()];
        const glm::vec3 middle = (place_of(grips[i], ground) + place_of(next, ground)) / 2.0f;
        const bool is_an_edge = std::ranges::count(std::array{"points", "outline", "line", "route"},
                                                   last_of(list)) > 0 &&
                                parent_of(next.path) == list &&
                                (i + 1 < grips.size() || last_of(list) == "outline");
        if (is_an_edge && !outlook.is_upright() &&
            glm::distance(next.place, grips[i].place) > 2 * clear * outlook.zoom_at(middle))
            add(ScreenHandle::Kind::new_grip, middle, grips[i]);
    }
    for (const Grip& grip : grips) add(ScreenHandle::Kind::grip, place_of(grip, ground), grip);
}

}  // namespace

glm::vec3 place_of(const Grip& grip, const Ground& ground) {
    return {glm::vec2(grip.place), ground.at(grip.place) + grip.place.z};
}

std::vector<ScreenHandle> handles_in(const Outlook& outlook, Workbench& bench) {
    using Kind = ScreenHandle::Kind;
    std::vector<ScreenHandle> handles;
    const Box box = bench.extent();
    if (bench.tool != Tool::select || box.ground.empty()) return handles;
    if (parent_of(bench.chosen()) == "/town/junction") {
        add_grips(outlook, bench, handles);
        return handles;
    }
    const glm::vec3 foot(box.ground.centre(), box.bottom);
    const float gap = clear * outlook.zoom_at(foot);
    const auto add = [&](Kind kind, glm::vec3 place) {
        if (const std::optional<glm::vec2> point = outlook.on_screen(place))
            handles.push_back({kind, *point, place});
    };
    const bool is_scenery = !is_within(bench.selection.front(), "/scenario");
    if (is_scenery) add(Kind::move, foot);
    if (!outlook.is_upright()) add(Kind::turn, {foot.x, box.ground.max.y + gap, foot.z});
    if (is_scenery && !outlook.is_upright())
        add(Kind::scale, {box.ground.max.x + gap / 2, box.ground.min.y - gap / 2, foot.z});
    if (is_scenery && outlook.kind() != Outlook::Kind::top && box.top > box.bottom &&
        !bench.chosen().empty())
        add(Kind::height, {box.ground.centre(), box.top});
    if (!bench.chosen().empty() && !parent_of(bench.chosen()).empty())
        add_grips(outlook, bench, handles);
    // The middle of a straight road is where a bend is pulled out. It moves by any other place.
    if (std::ranges::any_of(handles, [&](const ScreenHandle& one) {
            return one.kind == Kind::new_grip && glm::distance(one.place, foot) < gap / 2;
        }))
        std::erase_if(handles, [](const ScreenHandle& one) { return one.kind == Kind::move; });
    return handles;
}

}  // namespace malecon
