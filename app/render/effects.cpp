#include "effects.hpp"

namespace malecon {
namespace {

constexpr Canvas::Layout without_depth{.has_depth = false};

Canvas quarter_of(glm::ivec2 size) { return {(size + 3) / 4, without_depth}; }

/// To draw on `target` from what is in the `resolved` picture.
void use_effect(const Program& program, const Canvas& resolved, const Canvas& target,
                const Effects::Shot& shot) {
    const auto& [view, pane, night] = shot;
    target.bind();
    program.use(view);
    program.set("viewport", glm::vec4(pane.whole.corner, pane.whole.size));
    program.set("lens", glm::vec4(std::tan(view.fov_y / 2) * glm::vec2(view.aspect, 1), near_plane,
                                  view.range));
    program.bind("picture", 0, GL_TEXTURE_2D, resolved.colour(0));
    program.bind("finishes", 1, GL_TEXTURE_2D, resolved.colour(1));
    program.bind("depths", 2, GL_TEXTURE_2D, resolved.depth());
}

}  // namespace

Effects::Sheets::Sheets(glm::ivec2 size)
    : resolved(size, {.colours = 2}),
      occlusion(size, without_depth),
      glow{quarter_of(size), quarter_of(size)},
      finished(size, without_depth) {}

const Canvas& Effects::apply(const Canvas& scene, std::span<const Shot> shots) {
    if (!sheets_ || sheets_->resolved.size() != scene.size()) sheets_.emplace(scene.size());
    const auto& [resolved, occlusion, glow, finished] = *sheets_;
    scene.copy_to(resolved);
    const Viewport all{.size = scene.size()};
    // The first takes in all that is round the screens too.
    const auto part_for = [&](const Shot& one) {
        return &one == shots.data() ? all : one.pane.shown;
    };
    for (const Shot& one : shots) {
        use_effect(occlude_, resolved, occlusion, one);
        fill_part(all, part_for(one));
    }

    const Shot& shot = shots.front();
    use_effect(gather_glow_, resolved, glow[0], shot);
    fill({.size = glow[0].size()});
    for (const std::size_t axis : {0, 1}) {
        const glm::vec2 size = glow[0].size();
        constexpr float stride = 0.0055f;  // of the picture's height
        use_effect(spread_glow_, resolved, glow[1 - axis], shot);
        spread_glow_.set("stride",
                         axis == 0 ? glm::vec2(stride * size.y / size.x, 0) : glm::vec2(0, stride));
        spread_glow_.bind("glow", 3, GL_TEXTURE_2D, glow[axis].colour());
        fill({.size = glow[0].size()});
    }

    for (const Shot& one : shots) {
        use_effect(finish_, resolved, finished, one);
        finish_.set("night", one.night);
        finish_.bind("glow", 3, GL_TEXTURE_2D, glow[0].colour());
        finish_.bind("occlusion", 4, GL_TEXTURE_2D, occlusion.colour());
        fill_part(all, part_for(one));
    }
    return finished;
}

}  // namespace malecon
