// The shapes of the roads beyond a map's edge.
#pragma once

#include <malecon/culling/grid.hpp>
#include <malecon/engine/city_plan.hpp>

namespace malecon {

/// Metres for which a road is carried on: the default range, at which the haze is total.
constexpr float way_out_length = 600;

/// Of the last `metres` of a line.
glm::vec2 final_direction(const Polyline& line, float metres);

class WaysOut {
public:
    explicit WaysOut(const CityPlan& plan);

    /// A line that goes on from the end of `road` and comes to the ground. It is as straight as it
    /// can be without crossing a wall or a road, or an earlier way out at a slant. Nothing if none
    /// is clear.
    std::optional<Polyline> carry_on(const Polyline& road, float half_width);

    /// From the end of one way out to the end of another, around the map, for cars at `speed`.
    Polyline link(const Polyline& from, const Polyline& to, float speed) const;

private:
    struct Obstacle {
        enum class Kind : std::uint8_t { road, wall, shore };
        glm::vec3 from;
        glm::vec3 to;
        Kind kind;
    };
    struct Way {
        Polyline line;
        float half_width;
    };
    static constexpr int sectors = 36;

    void add_outline(const Polygon& polygon, Obstacle::Kind kind);
    int sector_of(glm::vec2 point) const;
    /// Whether its end is far enough from the others, and theirs from it, for links not to tangle.
    bool has_room(const Way& way) const;
    bool is_clear(const Polyline& line, float half_width, bool may_cross_water) const;

    std::vector<Obstacle> obstacles_;
    RectIndex index_;
    std::vector<Way> laid_;
    glm::vec2 middle_{};
    std::array<float, sectors> reach_{};  // of the map, from its middle
};

}  // namespace malecon
