// At any share of their lengths, all the lines from the eye to the car pass through one small
// square, and no higher than one height. If all the ground there is higher still, none gets
// through.
#include "crests.hpp"

#include "city/objects/extents.hpp"

namespace malecon {

float roof_of(const Car& car) {
    constexpr float leaning = 0.12f;  // metres by which a camber may lift it
    return car.pose.position.z + car.look.vehicle().height + leaning +
           std::abs(car.slope) * car.look.radius();
}

bool is_behind_crest(const City& city, glm::vec3 before, glm::vec3 now, const Car& car) {
    constexpr float stride = 9;  // metres between the places that are tried
    const Ground& ground = city.ground();
    const float radius = car.look.radius();
    const glm::vec3 eye(glm::vec2(before + now) / 2.0f, std::max(before.z, now.z));
    const glm::vec3 roof(glm::vec2(car.pose.position), roof_of(car));

    const int count = static_cast<int>(glm::distance(eye, roof) / stride);
    float deepest = -soil_level;
    for (int i = 1; i < count; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(count);
        const glm::vec3 point = glm::mix(eye, roof, share);
        const float depth = -ground.rise_of(point);
        if (depth <= deepest) continue;
        const Rect square =
            Rect::around(point, glm::mix(glm::distance(before, now) / 2, radius, share));
        bool is_hollow = false;
        city.pvs_scene.for_each_sunken_in(square, [&](const Relief::Sunken&) { is_hollow = true; });
        if (is_hollow) continue;
        deepest = depth;
        if (ground.lowest_in(square) + soil_level > point.z) return true;
    }
    return false;
}

}  // namespace malecon
