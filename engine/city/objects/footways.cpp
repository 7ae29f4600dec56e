#include "footways.hpp"

#include <algorithm>

#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"

namespace malecon {
namespace {

bool is_in_town(const Roadworks& city, const FootwayPiece& piece) {
    constexpr float from_streets = 80;  // metres
    const glm::vec2 middle = (piece.from + piece.to) / 2.0f;
    bool is_near_a_street = false;
    city.road_index.for_each_in(Rect::around(middle, from_streets), [&](std::uint32_t road) {
        is_near_a_street = is_near_a_street || has_pavement(city.network.road(RoadId{road}));
    });
    const float ground = city.ground().at(middle);
    return is_near_a_street &&
           city.grid.bounds().grown(-2 * longest_footway_piece).contains(middle) &&
           !is_near_slab(city, middle, (glm::distance(piece.from, piece.to) + piece.width) / 2,
                         ground - roof_depth, ground);
}

std::optional<RoadCrossing> on_its_road(const Streets& city, const FootCrossing& crossing) {
    float least = 4;  // metres from a centre line
    std::optional<RoadCrossing> nearest;
    city.road_index.for_each_in(Rect::around(crossing.position, least), [&](std::uint32_t index) {
        const Road& road = city.network.road(RoadId{index});
        float metres = 0;
        for (std::size_t i = 1; i < road.centre.size() && has_pavement(road); ++i) {
            const glm::vec2 from = road.centre[i - 1];
            const glm::vec2 beside = nearest_on_segment(from, road.centre[i], crossing.position);
            if (const float gap = glm::distance(beside, crossing.position);
                gap < least && city.ground().holds(road.centre[i])) {
                least = gap;
                nearest = {RoadId{index}, metres + glm::distance(from, beside), crossing.is_marked};
            }
            metres += glm::distance(from, glm::vec2(road.centre[i]));
        }
    });
    return nearest;
}

}  // namespace

void lay_footways(Townscape& city, std::span<const Footway> footways,
                  std::span<const FootCrossing> crossings) {
    constexpr float shortest = 0.05f;  // metres
    std::vector<Rect> places;
    for (const auto& [centre, width, has_steps] : footways)
        for (std::size_t i = 1; i < centre.size(); ++i) {
            const float length = glm::distance(centre[i - 1], centre[i]);
            const int count = static_cast<int>(std::ceil(length / longest_footway_piece));
            FootwayPiece piece{{}, centre[i - 1], width, has_steps};
            for (int part = 1; part <= count && length > shortest; ++part) {
                piece.from = piece.to;
                piece.to = part == count
                               ? centre[i]
                               : glm::mix(centre[i - 1], centre[i],
                                          static_cast<float>(part) / static_cast<float>(count));
                if (!is_in_town(city, piece)) continue;
                city.footways.push_back(piece);
                places.push_back(bounds_of(std::array{piece.from, piece.to}).grown(width));
            }
        }
    city.footway_index = {Grid::covering(city.grid.bounds(), 4 * grid_cell_size),
                          std::move(places)};

    for (const FootCrossing& crossing : crossings)
        if (const std::optional<RoadCrossing> placed = on_its_road(city, crossing))
            city.crossings.push_back(*placed);
    std::ranges::stable_sort(city.crossings, {}, &RoadCrossing::road);
}

std::span<const RoadCrossing> crossings_on(const Townscape& city, RoadId road) {
    return std::ranges::equal_range(city.crossings, road, {}, &RoadCrossing::road);
}

bool is_mid_block(const Streets& city, const RoadCrossing& crossing) {
    constexpr float from_junctions = 10;  // metres
    const auto [start, end] = city.network.span(crossing.road);
    return std::min(crossing.metres - start, end - crossing.metres) > from_junctions;
}

}  // namespace malecon
