#include "panes.hpp"

namespace malecon {
namespace {

Viewport mirror_viewport(const Viewport& driver, std::size_t mirror, float aspect) {
    const int height = driver.size.y / 9;
    const glm::ivec2 size(static_cast<float>(height) * aspect, height);
    const int gap = height / 7;
    const int aside = 2 * height + gap + size.x / 2;
    const int middle = driver.size.x / 2 + std::array{0, -aside, aside}.at(mirror);
    return {driver.corner + glm::ivec2(middle - size.x / 2, driver.size.y - height - gap), size};
}

Viewport screen_viewport(const Viewport& window, std::size_t screen, float aspect) {
    const glm::vec2 room = window.size;
    const glm::ivec2 all = glm::round(glm::min(room, {3 * aspect * room.y, room.x / 3 / aspect}));
    const int place = std::array{1, 0, 2}.at(screen);
    const int left = all.x * place / 3;
    return {window.corner + (window.size - all) / 2 + glm::ivec2(left, 0),
            {all.x * (place + 1) / 3 - left, all.y}};
}

}  // namespace

Pane pane_of(std::span<const View> views, const ViewLayout& layout, std::size_t view,
             const Viewport& window) {
    const bool is_mirror = layout.is_mirror(view);
    Viewport shown = window;
    if (layout.screens > 1)
        shown = screen_viewport(window, is_mirror ? 0 : view, views.front().aspect);
    if (is_mirror) shown = mirror_viewport(shown, view - layout.screens, views[view].aspect);
    const glm::vec2 part = layout.part_of(view);
    const float half_width = static_cast<float>(shown.size.x) / (part.y - part.x);
    return {shown,
            {shown.corner - glm::ivec2(std::lround((1 + part.x) * half_width), 0),
             {std::lround(2 * half_width), shown.size.y}}};
}

}  // namespace malecon
