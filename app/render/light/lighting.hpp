// All that lights a picture, and how shaders are told of it.
#pragma once

#include <deque>

#include "daylight.hpp"
#include "lamp_map.hpp"
#include "render/picture.hpp"
#include "shadow_map.hpp"

namespace malecon {

class Lighting {
public:
    /// Hills are drawn to `horizon` metres.
    Lighting(const City& city, Quality quality, float horizon);

    /// Makes ready for that picture. May change the target of drawing.
    void update(const Picture& picture, MeshStore& meshes);
    const Daylight& daylight() const { return daylight_; }
    /// Metres to which hills can be seen; 0 if the city is flat or in fog.
    float horizon() const { return horizon_now_; }
    /// How far cars' lamps are lit, from 0 to 1.
    float gloom() const { return std::max(daylight_.night, murk_); }
    bool has_shadows() const { return !is_night() && is_sunny_; }
    /// What shaders must define to use it as it is now.
    std::string defines() const;
    /// Makes `program` the one in use, and tells it of the light and of one of the picture's views.
    void use(const Program& program, const Picture& picture, std::size_t view) const;

private:
    bool is_night() const { return daylight_.night > 0; }
    float horizon_in(Weather weather) const;
    float haze_in(Weather weather, float range) const;

    const City& city_;
    Quality quality_;
    float horizon_;
    Daylight daylight_{};
    float horizon_now_ = 0;
    float murk_ = 0;
    bool is_sunny_ = true;
    bool is_wet_ = false;
    std::deque<ShadowMap> shadows_;  // the widest first; made when first needed
    LampMap lamps_;
};

}  // namespace malecon
