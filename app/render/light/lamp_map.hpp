// The pools of light under the street lamps around the eye. As the eye moves on, the next map is
// worked out on another thread.
#pragma once

#include <future>

#include "city/city.hpp"
#include "map_area.hpp"

namespace malecon {

class LampMap {
public:
    /// It reaches so many metres from its middle, with a texel for each.
    LampMap(const City& city, float reach) : city_(city), reach_(reach) {}

    void update(glm::vec3 eye);
    /// Binds it and tells the program in use, whose camera is at `eye`.
    void apply(const Program& program, glm::vec3 eye) const;

    struct Pools {
        MapArea area;
        std::vector<glm::vec2> texels;  // how bright, and the height of the ground over the floor
    };

private:
    void show(const Pools& pools);

    const City& city_;
    float reach_;
    std::optional<MapArea> area_;
    GlObject texture_ = GlObject::texture();
    std::future<Pools> next_;
};

}  // namespace malecon
