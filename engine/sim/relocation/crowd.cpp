#include "crowd.hpp"

#include <algorithm>

namespace malecon {

Crowd::Crowd(const Streets& city, const Fleet& fleet, const Watch& watch)
    : city_(city), fleet_(fleet), watch_(watch) {
    constexpr std::size_t plenty = 4096;
    cars_.reserve(plenty);
}

std::size_t Crowd::count_in(const Rect& area) {
    cars_.clear();
    fleet_.find_awake({area.min, area.max}, cars_);
    return cars_.size();
}

std::ptrdiff_t Crowd::count_queueing_in(const Rect& area) {
    count_in(area);
    return std::ranges::count_if(cars_,
                                 [&](const Spot& spot) { return fleet_.is_queueing(spot.id); });
}

Crowd::Density Crowd::density_in(const Rect& area, bool has_people) {
    constexpr int most_queueing = 6;
    // About half of what the junctions can pass, which is less with people crossing at them.
    const float highest_flow = has_people ? 0.045f : 0.07f;
    const std::ptrdiff_t queueing = count_queueing_in(area);
    const float flow = static_cast<float>(cars_.size()) / std::max(cars_at_unit_flow(area), 1.0f);
    if (flow <= highest_flow && queueing <= most_queueing) return Density::light;
    return flow * city_.network.cars_at_unit_flow() > static_cast<double>(fleet_.size())
               ? Density::overfull
               : Density::full;
}

float Crowd::cars_at_unit_flow(const Rect& area) const {
    constexpr float stride = 20;  // metres
    float cars = 0;
    city_.lane_index.for_each_in(area, [&](std::uint32_t index) {
        const Lane& lane = city_.network.lane(LaneId{index});
        if (lane.is_turn || !lane.carries_traffic()) return;
        const float parts = std::ceil(lane.metres() / stride);
        for (int i = 0; i < static_cast<int>(parts); ++i) {
            const LanePlace place = city_.network.place_at(
                LaneId{index}, (static_cast<float>(i) + 0.5f) * lane.metres() / parts);
            const Rect spot = Rect::around(city_.network.pose_at(place).position, 1);
            if (area.overlaps(spot) && watch_.covers(spot))
                cars += lane.cars_at_unit_flow() / parts;
        }
    });
    return cars;
}

}  // namespace malecon
