#include "film.hpp"

namespace malecon {

Viewport Target::scaled(const Viewport& whole) const {
    const auto shrunk = [&](glm::ivec2 pixels) {
        return glm::ivec2(glm::round(glm::vec2(pixels) * scale));
    };
    const glm::ivec2 corner(whole.corner.x, size.y - whole.corner.y - whole.size.y);
    return {shrunk(corner), shrunk(corner + whole.size) - shrunk(corner)};
}

Film::Film(Quality quality)
    : enlarge_("screen.vert", "enlarge.frag",
               quality == Quality::high || !is_drawn_in_software() ? "#define SHARP\n" : "") {
    if (quality == Quality::high) effects_.emplace();
}

const Canvas& Film::load(const Target& target) {
    const glm::ivec2 size = target.scaled({.size = target.size}).size;
    if (scene_ && scene_->size() == size) return *scene_;
    if (!effects_) return scene_.emplace(size);
    return scene_.emplace(size, Canvas::Layout{.colours = 2, .samples = 4});
}

void Film::develop(const Target& target, std::span<const Effects::Shot> shots) {
    const Canvas& picture = effects_ ? effects_->apply(scene_.value(), shots) : scene_.value();
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    if (picture.size() == target.size) {
        glDisable(GL_SCISSOR_TEST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, picture.id());
        glBlitFramebuffer(0, 0, target.size.x, target.size.y, 0, target.size.y, target.size.x, 0,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
        return glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
    }
    // Where llvmpipe would have to clamp at the edge, it takes a slower way.
    const glm::vec2 inset = 0.5f / glm::vec2(picture.size());
    enlarge_.use();
    enlarge_.set("inset", glm::vec2(inset.x, 1 - inset.y));
    enlarge_.bind("picture", 0, GL_TEXTURE_2D, picture.colour());
    fill({.size = target.size}, target.covered);
}

}  // namespace malecon
