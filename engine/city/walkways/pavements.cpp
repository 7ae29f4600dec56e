#include "pavements.hpp"

#include "city/roads/streets.hpp"
#include "clearance.hpp"

namespace malecon {
namespace {

/// Follows one side of a road, in as few straight pieces as keep to the pavement and have room.
class SideFinder {
public:
    struct Spot {
        float metres;                    // along the road
        std::optional<glm::vec2> place;  // nothing where there is no room
        float inset;                     // from the kerb
    };

    SideFinder(const City& city, const Road& road, float side, std::vector<Line>& runs)
        : city_(city), road_(road), side_(side), runs_(runs) {}

    Spot spot_at(float metres) const {
        for (const float inset : {2.1f, 1.5f, 2.7f, 0.95f, 3.4f}) {
            if (inset > pavement_width(road_) - 0.4f) continue;
            const std::optional<glm::vec2> place = beside(metres, inset);
            if (place && is_walkable(city_, *place, *place)) return {metres, place, inset};
        }
        return {metres, std::nullopt, 0};
    }

    void join(const Spot& from, const Spot& to) {
        constexpr float finest = 3;        // metres
        constexpr float straight = 0.35f;  // metres by which a piece may cut a bend
        const float length = to.metres - from.metres;
        if (from.place && to.place && glm::distance(*from.place, *to.place) > straight) {
            bool keeps_to_it = true;
            for (const float share : {0.25f, 0.5f, 0.75f}) {
                const auto on =
                    beside(from.metres + share * length, glm::mix(from.inset, to.inset, share));
                keeps_to_it =
                    keeps_to_it && on &&
                    glm::distance(nearest_on_segment(*from.place, *to.place, *on), *on) < straight;
            }
            if (keeps_to_it && is_walkable(city_, *from.place, *to.place)) {
                if (runs_.empty() || runs_.back().back() != from.place)
                    runs_.push_back({*from.place});
                return runs_.back().push_back(*to.place);
            }
        }
        if (length < finest) return;
        const Spot middle = spot_at(from.metres + length / 2);
        join(from, middle);
        join(middle, to);
    }

private:
    /// Nothing where the road is off the ground, and so has no pavement.
    std::optional<glm::vec2> beside(float metres, float inset) const {
        constexpr float reach = 0.4f;  // metres
        const Polyline piece = cut(road_.centre, metres - reach, metres + reach);
        if (!city_.ground().holds(piece.front())) return std::nullopt;
        const glm::vec2 left = left_of(glm::normalize(glm::vec2(piece.back() - piece.front())));
        return glm::vec2(piece.front() + piece.back()) / 2.0f +
               left * side_ * (road_.width() / 2 + inset);
    }

    const City& city_;
    const Road& road_;
    float side_;
    std::vector<Line>& runs_;
};

}  // namespace

Pavements pavements_of(const City& city, RoadId id) {
    const Road& road = city.network.road(id);
    const float start = city.network.span(id).start + crossing_depth / 2;
    const float end = city.network.span(id).end - crossing_depth / 2;
    Pavements pavements;
    if (!has_pavement(road) || end - start < 1) return pavements;
    std::array<std::array<std::optional<glm::vec2>, 2>, 2> corners;  // by end, and then by side
    for (const std::size_t side : {0, 1}) {
        SideFinder finder(city, road, side == 0 ? -1 : 1, pavements.runs);
        const std::array ends{finder.spot_at(start), finder.spot_at(end)};
        finder.join(ends[0], ends[1]);
        for (const Line& run : pavements.runs) {
            if (run.front() == ends[0].place) corners[0][side] = run.front();
            if (run.back() == ends[1].place) corners[1][side] = run.back();
        }
    }
    for (const std::size_t at : {0, 1}) {
        const auto& [right, left] = corners[at];
        const bool is_marked = city.network.has_crossing(id, at == 0 ? road.from : road.to);
        if (right && left && (is_marked || road.lane_count() <= 2) &&
            is_clear_of_walls(city, *right, *left))
            pavements.crossings.push_back({*right, *left, is_marked});
    }
    return pavements;
}

}  // namespace malecon
