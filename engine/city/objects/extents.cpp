#include "extents.hpp"

#include "city/roads/structures.hpp"

namespace malecon {

Box bounds_of(std::span<const Facet> facets) {
    Box box;
    for (const Facet& facet : facets)
        for (const glm::vec3 corner : facet.corners)
            box.add({{corner, corner}, corner.z, corner.z});
    return box;
}

Box bounds_of(const Streets& city, const Tree& tree) {
    const float foot = city.ground().at(tree.position);
    return {Rect::around(tree.position, widest_crown * tree.height), foot + root_level,
            foot + tree.height};
}

float half_width_at(const Streets& city, const Fitting& fitting) {
    return city.network.road(fitting.road).width() / 2 + verge;
}

Box bounds_of(const Streets& city, const Fitting& fitting) {
    constexpr float overhang = 0.2f;  // metres
    const glm::vec2 forward = fitting.pose.forward();
    const glm::vec2 half = glm::abs(forward) * fitting.length / 2.0f +
                           glm::abs(left_of(forward)) * half_width_at(city, fitting) + overhang;
    const glm::vec3 middle = fitting.pose.position;
    return {{glm::vec2(middle) - half, glm::vec2(middle) + half},
            middle.z - overhang,
            middle.z + tunnel_height};
}

}  // namespace malecon
