// How steep and how bumpy the lanes of a city are.
#pragma once

#include "city/city.hpp"

namespace malecon {

constexpr float gravity = 9.81f;

struct Profile {
    HeightRange heights;
    double share_over_20_percent = 0;
    /// Metres a second squared by which a car at the limit would have to fall to follow the road.
    /// It is measured over 10 m, since springs take up shorter bumps. A turn through a junction is
    /// taken no faster than its bend allows.
    float hardest_crest = 0;
};

/// Of the lanes on the map's own roads.
inline Profile profile_of(const RoadNetwork& network) {
    constexpr float reach = 5;  // metres
    Profile profile;
    double count = 0;
    for (std::uint32_t id = 0; id < network.lanes().size(); ++id) {
        const Lane& lane = network.lane(LaneId{id});
        if (network.road(lane.road).is_beyond_map) continue;
        const auto height_at = [&](float metres) {
            return network.pose_at(network.place_at(LaneId{id}, metres)).position.z;
        };
        for (int step = 0; static_cast<float>(step) + 1 < lane.metres(); ++step) {
            const auto at = static_cast<float>(step);
            profile.heights.add(height_at(at));
            profile.share_over_20_percent +=
                std::abs(height_at(at + 1) - height_at(at)) > 0.2f ? 1 : 0;
            ++count;
            if (at < reach || at + reach > lane.metres()) continue;
            const float bend = (2 * height_at(at) - height_at(at - reach) - height_at(at + reach)) /
                               (reach * reach);
            const LanePoint& point =
                network.point(network.point_before(network.place_at(LaneId{id}, at)));
            const float speed =
                lane.is_turn ? std::min(point.safe_speed, lane.speed_limit) : lane.speed_limit;
            profile.hardest_crest = std::max(profile.hardest_crest, bend * speed * speed);
        }
    }
    profile.share_over_20_percent /= count;
    return profile;
}

}  // namespace malecon
