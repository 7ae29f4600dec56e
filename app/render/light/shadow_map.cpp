#include "shadow_map.hpp"

namespace malecon {
namespace {

/// To depth from the sky, for what is from 500 m below the floor to 1000 m above it.
glm::mat4 to_depths(const MapArea& area, glm::vec3 eye) {
    return area.from_offsets(eye, -1 / 1500.0f, 1000 / 1500.0f);
}

}  // namespace

ShadowMap::Sheet::Sheet(GLsizei size, bool is_filtered) {
    glBindTexture(GL_TEXTURE_2D, depths.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size, size, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    filter_linearly();
    if (!is_filtered)
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths.id(), 0);
    glDrawBuffer(GL_NONE);
    begin_drawing({.size = {size, size}});  // so that its memory is there before it is needed
}

ShadowMap::ShadowMap(const City& city, std::string name, GLint unit, GLsizei size, float reach,
                     bool is_filtered)
    : city_(city),
      name_(std::move(name)),
      unit_(unit),
      size_(size),
      reach_(reach),
      shown_(size, is_filtered),
      next_(size, is_filtered) {}

void ShadowMap::update(glm::vec3 eye, glm::vec3 to_sun, MeshStore& meshes) {
    const glm::vec2 slant = -glm::vec2(to_sun) / to_sun.z;
    const auto serves = [&](const Sheet& sheet) {
        return sheet.area && sheet.area->serves(eye, slant);
    };
    if (serves(shown_) && !next_.area && !shown_.area->is_left_by(eye)) return;
    if (!serves(next_)) begin_next(MapArea::around(eye, reach_, slant));
    go_on(serves(shown_) ? casters_per_frame_ : casters_left_.size(), meshes);
}

void ShadowMap::apply(const Program& program, glm::vec3 eye) const {
    program.set(("to_" + name_).c_str(), to_depths(shown_.area.value(), eye));
    program.set((name_ + "_texel").c_str(), 2 * reach_ / static_cast<float>(size_));
    program.bind(name_.c_str(), unit_, GL_TEXTURE_2D, shown_.depths);
}

void ShadowMap::begin_next(const MapArea& area) {
    constexpr std::size_t frames = 24;
    next_.area = area;
    casters_left_.clear();
    for (std::uint32_t i = 0; i < city_.objects.size(); ++i) {
        const auto& [kind, index, box] = city_.objects[i];
        Rect shadow;
        for (const float z : {box.bottom, box.top})
            shadow.add(Rect{box.ground.min + area.slant * z, box.ground.max + area.slant * z});
        if (kind != StaticObject::Kind::ground && kind != StaticObject::Kind::area &&
            shadow.overlaps(area.square))
            casters_left_.push_back(ObjectId{i});
    }
    // Street tiles have far more triangles than buildings, and would all fall on a few frames.
    std::ranges::sort(casters_left_, {}, [](ObjectId object) { return mix(index_of(object), 0); });
    casters_per_frame_ = 1 + casters_left_.size() / frames;
    glBindFramebuffer(GL_FRAMEBUFFER, next_.framebuffer.id());
    begin_drawing({.size = {size_, size_}});
}

void ShadowMap::go_on(std::size_t count, MeshStore& meshes) {
    const auto casters = std::span(casters_left_).last(std::min(count, casters_left_.size()));
    meshes.load(casters);
    glBindFramebuffer(GL_FRAMEBUFFER, next_.framebuffer.id());
    resume_drawing({.size = {size_, size_}});
    const MapArea& area = next_.area.value();
    const glm::vec3 origin(area.square.centre() - area.slant * area.floor, area.floor);
    caster_.use();
    caster_.set("eye", origin);
    caster_.set("to_light_map", to_depths(area, origin));
    for (const Material material : {Material::facade, Material::plain, Material::land})
        meshes.draw(casters, material);

    casters_left_.resize(casters_left_.size() - casters.size());
    if (!casters_left_.empty()) return;
    std::swap(shown_, next_);
    next_.area.reset();
}

}  // namespace malecon
