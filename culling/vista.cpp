#include <malecon/culling/vista.hpp>
#include <malecon/culling/wide_vectors.hpp>

namespace malecon {

void Vista::look(const PvsScene& scene, std::span<const Cell> tiles, glm::vec2 point,
                 glm::vec2 ahead, float top) {
    point_ = point;
    ahead_ = ahead;
    top_ = top;
    with_wide_vectors([&] {
        nearest_walls_.reset(Horizon::lowest_level);
        const float tile_size = scene.grid().cell_size;
        for (const Cell cell : tiles) {
            const Bearing bearing =
                bearing_of(local(scene.grid().rect_of(cell).centre()), tile_size);
            if (bearing.rays.empty()) continue;
            for (const WallBatch& walls : scene.cover_of(scene.tile(cell)).walls) add(walls);
        }
    });
}

void Vista::add(const WallBatch& walls) {
    std::array<int, WallBatch::size> firsts, lasts, nearness, counts;  // NOLINT
#pragma GCC unroll 1
    for (int i = 0; i < WallBatch::size; ++i) {
        const glm::vec2 from = local({walls.from_x[i], walls.from_y[i]});
        const glm::vec2 to = local({walls.to_x[i], walls.to_y[i]});
        const Rays rays = rays_meeting(from, to);
        const float far = std::sqrt(std::max(glm::dot(from, from), glm::dot(to, to)));
        firsts[i] = rays.first;
        lasts[i] = rays.last;
        nearness[i] = nearness_of(far, true);
        counts[i] =
            int{rays.first <= rays.last} & int{far <= farthest_wall} & int{walls.height[i] > top_};
    }
    for_each_flagged(counts, [&](int i) {
        nearest_walls_.raise({firsts[i], lasts[i]}, static_cast<Horizon::Level>(nearness[i]));
    });
}

/// A line from an eye to the cylinder keeps within `leeway` of the line from the point to the same
/// spot, and that one within `ray_stray_at` of a ray to one side of it or the other.
bool Vista::hides(glm::vec2 centre, float radius, float top) const {
    const glm::vec2 place = local(centre);
    if (top > top_ || place.x <= radius) return false;
    const float distance = glm::length(place);
    const glm::vec2 along = place * std::sqrt(distance * distance - radius * radius);
    const glm::vec2 aside = left_of(place) * radius;
    const Rays rays = rays_between(ray_toward(along - aside), ray_toward(along + aside));
    return nearest_walls_.lowest_of(Rays{rays.first - 1, rays.last + 1} & Rays{0, ray_count - 1}) >=
           nearness_of(distance - radius, false);
}

}  // namespace malecon
