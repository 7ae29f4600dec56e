#include "lamp_map.hpp"

#include "city/roads/fixtures.hpp"

namespace malecon {
namespace {

LampMap::Pools pools_in(const City& city, const MapArea& area) {
    constexpr float pool_radius = 19;  // metres
    const Grid texels{area.square.min, 1, Cell(area.square.size())};
    std::vector<glm::vec2> light(texels.cell_count());  // and the heights of the feet, by that
    for (const Fixture& lamp : fixtures_in(city, area.square.grown(pool_radius))) {
        if (lamp.kind != Fixture::Kind::lamp) continue;
        const glm::vec2 middle = glm::vec2(lamp.foot) + 2.0f * lamp.facing;
        texels.cells_in(Rect::around(middle, pool_radius)).for_each([&](Cell cell) {
            const float near = std::max(
                1 - glm::distance(texels.rect_of(cell).centre(), middle) / pool_radius, 0.0f);
            light[texels.index_of(cell)] +=
                0.85f * near * near * glm::vec2(1, lamp.foot.z - area.floor);
        });
    }
    texels.cells_in(area.square).for_each([&](Cell cell) {
        constexpr float faint = 1e-3f;  // so that where no lamp shines, it is the ground's height
        glm::vec2& pool = light[texels.index_of(cell)];
        const float ground = city.ground().at(texels.rect_of(cell).centre()) - area.floor;
        pool = {std::min(pool.x, 1.0f), (pool.y + faint * ground) / (pool.x + faint)};
    });
    return {area, std::move(light)};
}

}  // namespace

void LampMap::update(glm::vec3 eye) {
    const auto serves = [&] { return area_ && area_->serves(eye, {}); };
    if (next_.valid() &&
        (!serves() || next_.wait_for(std::chrono::seconds(0)) == std::future_status::ready))
        show(next_.get());
    const MapArea wanted = MapArea::around(eye, reach_, {});
    if (!serves())
        show(pools_in(city_, wanted));
    else if (!next_.valid() && area_->is_left_by(eye))
        next_ = std::async(std::launch::async, pools_in, std::cref(city_), wanted);
}

void LampMap::apply(const Program& program, glm::vec3 eye) const {
    program.set("to_light_map", area_.value().from_offsets(eye, 1, 0));
    program.set("light_map_texel", 0.25f);
    program.bind("light_map", 1, GL_TEXTURE_2D, texture_);
}

void LampMap::show(const Pools& pools) {
    area_ = pools.area;
    const Cell size(pools.area.square.size());
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, size.x, size.y, 0, GL_RG, GL_FLOAT,
                 pools.texels.data());
    filter_linearly();
}

}  // namespace malecon
