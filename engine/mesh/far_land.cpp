#include "far_land.hpp"

#include <tbb/parallel_for.h>

#include <numeric>

#include "city/ground/samples.hpp"
#include "land_colours.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

class LandPainter {
public:
    LandPainter(const City& city, FarLand& land)
        : city_(city), land_(land), heights_{glm::vec2(0.5f), 1, Cell(land.size), {}} {
        const std::size_t count = static_cast<std::size_t>(land.size) * land.size;
        heights_.heights.resize(count);
        covers_.resize(count);
        land.texels.resize(count);
        land.normals.resize(count);
        for (int i = 0; i < land.size; ++i)
            lines_.push_back(land.place_at(glm::vec2(static_cast<float>(i) + 0.5f) /
                                           static_cast<float>(land.size)));
    }

    void paint() {
        for_each_texel([&](Cell at) { heights_[at] = city_.ground().at(place_of(at)); });
        find_covers();
        find_waters();
        for_each_texel([&](Cell at) { shade(at); });
        add_town();
        for (const float height : heights_.heights) land_.range.add(height);
        land_.heights = std::move(heights_.heights);
    }

private:
    template <class Visit>
    void for_each_texel(Visit visit) const {
        tbb::parallel_for(0, land_.size, [&](int y) {
            for (int x = 0; x < land_.size; ++x) visit(Cell(x, y));
        });
    }
    template <class Visit>
    void for_each_texel_in(Polygon shape, Visit visit) const {
        for (Ring& ring : shape.rings)
            for (glm::vec2& corner : ring) corner = in_texels(corner);
        for_each_sample_in(heights_, shape, visit);
    }

    glm::vec2 in_texels(glm::vec2 place) const {
        return land_.share_at(place) * static_cast<float>(land_.size);
    }
    glm::vec2 place_of(Cell at) const { return {lines_[at.x].x, lines_[at.y].y}; }

    void find_covers() {
        std::vector<std::uint32_t> areas(city_.areas.size());
        std::iota(areas.begin(), areas.end(), 0);
        std::ranges::sort(areas,
                          [&](std::uint32_t a, std::uint32_t b) { return lies_over(city_, b, a); });
        for (const std::uint32_t index : areas)
            if (const Area& area = city_.areas[index]; !is_water(area.cover))
                for_each_texel_in(area.shape,
                                  [&](Cell at) { covers_[heights_.index_of(at)] = area.cover; });
    }

    void find_waters() {
        const auto flood = [&](Cell at, float level) {
            if (heights_[at] >= level) return;
            heights_[at] = level;
            covers_[heights_.index_of(at)] = Cover::water;
        };
        if (city_.land.has_sea) for_each_texel([&](Cell at) { flood(at, 0); });
        for (const Water& water : city_.land.waters)
            for_each_texel_in(water.shape, [&](Cell at) { flood(at, water.level); });
    }

    void shade(Cell at) {
        const std::size_t index = heights_.index_of(at);
        if (covers_[index] == Cover::water) {
            land_.texels[index] = {colour_of(city_.style, Cover::water), 255};
            return;
        }
        const Cell low = glm::max(at - 1, 0);
        const Cell high = glm::min(at + 1, land_.size - 1);
        const glm::vec2 slope = glm::vec2(heights_[{high.x, at.y}] - heights_[{low.x, at.y}],
                                          heights_[{at.x, high.y}] - heights_[{at.x, low.y}]) /
                                (place_of(high) - place_of(low));
        const glm::vec3 normal = glm::normalize(glm::vec3(-slope, 1)) * 127.0f;
        land_.normals[index] = {static_cast<std::int8_t>(normal.x),
                                static_cast<std::int8_t>(normal.y)};
        Colour colour = colour_of_land(city_.style, {place_of(at), heights_[at]},
                                       glm::length(slope), covers_[index]);
        if (covers_[index] == Cover::wood)
            colour = shaded(colour, random_at(place_of(at)).between(0.78f, 1.05f));
        land_.texels[index].colour = colour;
    }

    void add_town() {
        const auto tint = [&](glm::vec2 place, Colour colour, float share) {
            FarLand::Texel& texel = land_.texels[heights_.index_of(in_texels(place))];
            if (texel.water == 0) texel.colour = mixed(texel.colour, colour, share);
        };
        for (const Road& road : city_.network.plan().roads)
            for (const glm::vec3 point : road.centre)
                if (city_.ground().holds(point)) tint(point, Colour::hex(0x8d8b86), 0.25f);
        for (std::uint32_t i = 0; i < city_.buildings.size(); ++i) {
            if (!city_.buildings[i].is_counted) continue;
            const Rect& extent = city_.building_index.rect(i);
            tint(extent.centre(), city_.buildings[i].colour, 0.9f);
            for (const glm::vec2 corner : extent.corners())
                tint(corner, city_.style.land.soil, 0.5f);
        }
    }

    const City& city_;
    FarLand& land_;
    HeightField heights_;  // in texels
    std::vector<std::optional<Cover>> covers_;
    std::vector<glm::vec2> lines_;  // where each column is, and each row
};

}  // namespace

FarLand far_land_of(const City& city, int size) {
    constexpr float least_knee = 3000;  // metres
    const Rect known = city.grid.bounds();
    const float half = std::max(known.size().x, known.size().y) / 2;
    FarLand land;
    land.middle = known.centre();
    land.knee = std::max(half, least_knee);
    land.scale = (half + farthest_horizon + land.knee) / (half + farthest_horizon) / 2;
    land.size = size;
    LandPainter(city, land).paint();
    return land;
}

}  // namespace malecon
