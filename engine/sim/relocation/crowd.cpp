#include "crowd.hpp"

namespace malecon {

Crowd::Crowd(const Streets& city, const Fleet& fleet, const Sight& sight)
    : city_(city), fleet_(fleet), sight_(sight) {
    constexpr std::size_t plenty = 4096;
    cars_.reserve(plenty);
}

std::span<const Spot> Crowd::in(const Rect& area) {
    cars_.clear();
    fleet_.find_awake({area.min, area.max}, cars_);
    return cars_;
}

Crowd::Census Crowd::take_census() {
    constexpr float stride = 20;      // metres
    constexpr float crawling = 1.5f;  // metres a second
    const auto shows = [&](glm::vec2 place) { return sight_.may_see(Rect::around(place, 0)); };
    Census census;
    city_.lane_index.for_each_in(sight_.bounds(), [&](std::uint32_t index) {
        if (!sight_.may_see(city_.lane_index.rect(index))) return;
        const Lane& lane = city_.network.lane(LaneId{index});
        if (lane.is_turn || !lane.carries_traffic()) return;
        const float parts = std::ceil(lane.metres() / stride);
        for (int i = 0; i < static_cast<int>(parts); ++i) {
            const LanePlace place = city_.network.place_at(
                LaneId{index}, (static_cast<float>(i) + 0.5f) * lane.metres() / parts);
            if (shows(city_.network.pose_at(place).position))
                census.lane_km += lane.metres() / parts / 1000;
        }
    });
    for (const Spot& spot : in(sight_.bounds())) {
        if (!shows(spot.centre)) continue;
        ++census.cars;
        if (fleet_.car(spot.id).speed < crawling) ++census.standing;
    }
    return census;
}

}  // namespace malecon
