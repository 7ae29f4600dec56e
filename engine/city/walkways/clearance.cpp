#include "clearance.hpp"

#include <malecon/traffic/footprint.hpp>
#include <malecon/traffic/people.hpp>
#include <tbb/parallel_for.h>

#include "city/swath.hpp"

namespace malecon {
namespace {

std::array<glm::vec2, 4> outline_of(const ParkedCar& car) {
    const Footprint body = Footprint::of(car.pose, car.look);
    std::array<glm::vec2, 4> corners = Rect{-body.half_size, body.half_size}.corners();
    for (glm::vec2& corner : corners)
        corner = body.middle + body.forward * corner.x + body.left() * corner.y;
    return corners;
}

}  // namespace

Clearance::Clearance(const City& city) : city_(city), has_bays_(city.network.plan().roads.size()) {
    std::vector<std::vector<Bay>> by_road(has_bays_.size());
    tbb::parallel_for(std::size_t{0}, by_road.size(),
                      [&](std::size_t i) { by_road[i] = bays_of(city, static_cast<RoadId>(i)); });
    std::vector<Rect> places;
    for (const std::vector<Bay>& bays : by_road)
        for (const Bay& bay : bays) {
            has_bays_[index_of(bay.road)][bay.side] = true;
            for (const ParkedCar& car : bay.cars)
                places.push_back(bounds_of(outline_of(cars_.emplace_back(car))));
        }
    car_index_ = {city.grid, std::move(places)};
}

bool Clearance::is_open(glm::vec2 from, glm::vec2 to, float most_slope) const {
    const Swath body{from, to, path_margin};
    const Swath brushing{from, to, straying + 0.15f};
    bool is_clear = true;
    car_index_.for_each_in(brushing.grown(1).bounds(), [&](std::uint32_t index) {
        const ParkedCar& car = cars_[index];
        is_clear = is_clear && !brushing.meets(outline_of(car)) &&
                   !Footprint{from, {1, 0}, {}}.way_off(Footprint::of(car.pose, car.look));
    });
    return is_clear && is_clear_of_walls(city_, body) && is_firm_ground(city_, body, most_slope);
}

bool Clearance::is_walkable(glm::vec2 from, glm::vec2 to, float most_slope) const {
    const auto margin_of = [](const Lane& lane) {
        if (lane.exit_count == 0) return std::optional<float>();
        const bool swings_wide = lane.is_turn && lane.side != Side::neither;
        return std::optional(swings_wide ? 2.5f : 1.5f + lane.cycle_width());
    };
    return is_clear_of_lanes(city_, {from, to, path_margin}, 1.5f + cycle_lane_width, margin_of) &&
           is_open(from, to, most_slope);
}

bool Clearance::has_bays(RoadId road, std::size_t side) const {
    return has_bays_[index_of(road)][side];
}

}  // namespace malecon
