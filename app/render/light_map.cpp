#include "light_map.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "city/roads/fixtures.hpp"

namespace malecon {
namespace {

constexpr float stride = 64;  // metres by which the map moves: a whole number of texels
constexpr float lowest =
    -400;  // metres from the middle's ground, of what can cast or catch a shadow
constexpr float highest = 1000;

}  // namespace

LightMap::LightMap(const City& city, Quality quality)
    : city_(city),
      size_(quality == Quality::high ? 8192 : 2048),
      reach_(quality == Quality::high ? 512 : 256) {
    glBindTexture(GL_TEXTURE_2D, shadows_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size_, size_, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    filter_linearly();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows_.id(), 0);
    glDrawBuffer(GL_NONE);
}

void LightMap::update(glm::vec2 eye, const Daylight& light, MeshStore& meshes) {
    const bool is_night = light.night > 0;
    const glm::vec2 slant = is_night ? glm::vec2() : -glm::vec2(light.to_sun) / light.to_sun.z;
    if (area_.grown(0.8f * stride - reach_).contains(eye) && slant == slant_ &&
        is_night == is_night_)
        return;
    area_ = Rect::around(glm::round(eye / stride) * stride, reach_);
    floor_ = city_.ground().at(area_.centre());
    slant_ = slant;
    is_night_ = is_night;
    is_night ? light_lamps() : cast_shadows(meshes);
}

void LightMap::apply(const Program& program, glm::vec3 eye) const {
    const float scale = 1 / (2 * reach_);
    eye.z -= floor_;
    // By night the third row is height in metres, and by day it is depth from the sky.
    const float rise = is_night_ ? 1 : 1 / (lowest - highest);
    const glm::mat4 from_offsets{{scale, 0, 0, 0},
                                 {0, scale, 0, 0},
                                 glm::vec4(slant_ * scale, rise, 0),
                                 glm::vec4((glm::vec2(eye) + slant_ * eye.z - area_.min) * scale,
                                           (is_night_ ? eye.z : eye.z - highest) * rise, 1)};
    glUniformMatrix4fv(program.uniform("to_light_map"), 1, GL_FALSE, glm::value_ptr(from_offsets));
    // It fades out by distance, so that nothing changes when it moves. A high point's shadow falls
    // farther off than the point itself.
    const float end =
        (reach_ - 0.8f * stride) / std::sqrt(1 + std::min(glm::dot(slant_, slant_), 1.0f) / 4);
    program.set("light_map_fade", glm::vec2(4 / end, -3));
    program.set("light_map_texel", 2 * reach_ / static_cast<float>(size_));
    program.bind("light_map", 1, GL_TEXTURE_2D, is_night_ ? pools_ : shadows_);
}

void LightMap::cast_shadows(MeshStore& meshes) {
    std::vector<ObjectId> casters;
    for (std::uint32_t i = 0; i < city_.objects.size(); ++i) {
        const Box& box = city_.objects[i].bounds;
        Rect shadow;
        for (const float height : {box.bottom - floor_, box.top - floor_})
            shadow.add(Rect{box.ground.min + slant_ * height, box.ground.max + slant_ * height});
        if (city_.objects[i].kind != StaticObject::Kind::ground &&
            city_.objects[i].kind != StaticObject::Kind::area && shadow.overlaps(area_))
            casters.push_back(ObjectId{i});
    }
    meshes.load(casters);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    begin_drawing({.size = {size_, size_}});
    const glm::vec3 origin(area_.centre(), floor_);
    caster_.use();
    caster_.set("eye", origin);
    apply(caster_, origin);
    for (const Material material : {Material::facade, Material::plain, Material::land})
        meshes.draw(casters, material);
}

void LightMap::light_lamps() {
    constexpr float pool_radius = 19;  // metres
    const Grid texels{area_.min, 1, Cell(area_.size())};
    std::vector<glm::vec2> light(
        texels.cell_count());  // and the heights of the lamps' feet, by that
    for (const Fixture& lamp : fixtures_in(city_, area_.grown(pool_radius))) {
        if (lamp.kind != Fixture::Kind::lamp) continue;
        const glm::vec2 middle = glm::vec2(lamp.foot) + 2.0f * lamp.facing;
        texels.cells_in(Rect::around(middle, pool_radius)).for_each([&](Cell cell) {
            const float near = std::max(
                1 - glm::distance(texels.rect_of(cell).centre(), middle) / pool_radius, 0.0f);
            light[texels.index_of(cell)] +=
                0.85f * near * near * glm::vec2(1, lamp.foot.z - floor_);
        });
    }
    texels.cells_in(area_).for_each([&](Cell cell) {
        constexpr float faint = 1e-3f;  // so that where no lamp shines, it is the ground's height
        glm::vec2& pool = light[texels.index_of(cell)];
        const float ground = city_.ground().at(texels.rect_of(cell).centre()) - floor_;
        pool = {std::min(pool.x, 1.0f), (pool.y + faint * ground) / (pool.x + faint)};
    });
    glBindTexture(GL_TEXTURE_2D, pools_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, texels.size.x, texels.size.y, 0, GL_RG, GL_FLOAT,
                 light.data());
    filter_linearly();
}

}  // namespace malecon
