// Which side of the road a map's traffic keeps to. Maps rarely say, but their roads show it.
#include <algorithm>

#include "osm_data.hpp"

namespace malecon {
namespace {

/// Positive for the right, negative for the left, in metres of road that say so.
using Evidence = float;
constexpr Evidence convincing = 30;

/// Traffic that keeps right goes round a roundabout anticlockwise.
Evidence from_roundabout(const Road& road) {
    float turn = 0;
    for (std::size_t i = 2; i < road.centre.size(); ++i)
        turn += malecon::cross(road.centre[i - 1] - road.centre[i - 2],
                               road.centre[i] - road.centre[i - 1]);
    return turn == 0 ? 0 : std::copysign(length_of(road.centre), turn);
}

/// Traffic that keeps right has the other half of a dual carriageway on its left.
Evidence from_carriageways(const Road& one, const Road& other) {
    constexpr float widest_median = 35;  // metres
    Evidence evidence = 0;
    for (std::size_t i = 1; i < one.centre.size(); ++i) {
        const glm::vec2 along = one.centre[i] - one.centre[i - 1];
        const glm::vec2 middle = (one.centre[i] + one.centre[i - 1]) / 2.0f;
        for (std::size_t j = 1; j < other.centre.size(); ++j) {
            const glm::vec2 back = other.centre[j] - other.centre[j - 1];
            const glm::vec2 across =
                nearest_on_segment(other.centre[j - 1], other.centre[j], middle) - middle;
            const float side = cross(along, across);
            const bool opposed =
                glm::dot(along, back) < -0.9f * glm::length(along) * glm::length(back);
            const bool abreast = std::abs(side) > 0.95f * glm::length(along) * glm::length(across);
            if (opposed && abreast && glm::length(across) < widest_median) {
                evidence += std::copysign(glm::length(along), side);
                break;
            }
        }
    }
    return evidence;
}

}  // namespace

std::optional<DrivingSide> driving_side_of(const OsmData& data, const RoadPlan& roads) {
    // On a few roads the tag marks the exceptions, such as London's Savoy Court.
    for (const auto& [word, side] :
         {std::pair{"left", DrivingSide::left}, {"right", DrivingSide::right}}) {
        std::size_t highways = 0;
        std::size_t tagged = 0;
        for (const auto& [id, way] : data.ways) {
            highways += way.tags.has("highway") ? 1 : 0;
            tagged += way.tags["driving_side"] == word ? 1 : 0;
        }
        if (2 * tagged > highways) return side;
    }

    Evidence evidence = 0;
    for (const auto& [id, node] : data.tagged_nodes)
        if (node.tags["highway"] == "mini_roundabout" && node.tags["direction"] == "clockwise")
            evidence -= convincing;
    std::map<std::string_view, std::vector<const Road*>> one_ways;
    for (const Road& road : roads.roads) {
        if (road.is_roundabout)
            evidence += from_roundabout(road);
        else if (road.lanes_backward == 0 && !road.name.empty())
            one_ways[road.name].push_back(&road);
    }
    for (const auto& [name, namesakes] : one_ways)
        for (const Road* one : namesakes)
            for (const Road* other : namesakes)
                if (one != other) evidence += from_carriageways(*one, *other);

    if (std::abs(evidence) < convincing) return std::nullopt;
    return evidence > 0 ? DrivingSide::right : DrivingSide::left;
}

}  // namespace malecon
