#include "film.hpp"

namespace malecon {

Viewport Target::scaled(const Viewport& whole) const {
    const auto shrunk = [&](glm::ivec2 pixels) {
        return glm::ivec2(glm::round(glm::vec2(pixels) * scale));
    };
    return {shrunk(whole.corner), shrunk(whole.corner + whole.size) - shrunk(whole.corner)};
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

void Film::develop(const Target& target, const Effects::Shot& shot) {
    const Canvas& picture = effects_ ? effects_->apply(scene_.value(), shot) : scene_.value();
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    const Program& program = picture.size() == target.size ? copy_ : enlarge_;
    program.use();
    // Where llvmpipe would have to clamp at the edge, it takes a slower way.
    if (&program == &enlarge_) program.set("inset", 0.5f / glm::vec2(picture.size()));
    program.bind("picture", 0, GL_TEXTURE_2D, picture.colour());
    fill({.size = target.size});
}

}  // namespace malecon
