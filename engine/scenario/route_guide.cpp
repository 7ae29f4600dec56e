#include "route_guide.hpp"

#include <malecon/traffic/ways.hpp>

namespace malecon {

void RouteGuide::follow(const Pose& pose) {
    constexpr float farthest = 60;  // metres from a lane
    const RoadNetwork& network = city_->network;
    if (roads_.empty()) return;
    const auto has_strayed = [&] {
        const Road& road = network.road(network.lane(lanes_.front()).road);
        return glm::distance(pose_on_lane().position, pose.position) >
                   1 + std::max(road.width(), 5.0f) ||
               glm::dot(pose_on_lane().forward(), pose.forward()) < -0.5f;
    };
    if (lanes_.empty() || has_strayed()) {
        const std::optional<LanePlace> place =
            nearest_lane(*city_, pose, LaneKind::with_traffic, farthest);
        if (!place) return;
        if (lanes_.empty() || place->lane != lanes_.front()) plan_from(place->lane);
        offset_ = to_metres(place->offset);
    }
    offset_ += std::max(
        glm::dot(glm::vec2(pose.position - pose_on_lane().position), pose_on_lane().forward()),
        0.0f);
    while (lanes_.size() > 1 && offset_ > network.lane(lanes_.front()).metres()) {
        offset_ -= network.lane(lanes_.front()).metres();
        lanes_.pop_front();
    }
    const Lane& lane = network.lane(lanes_.front());
    while (!roads_.empty() && roads_.front() == lane.road && !lane.is_turn) roads_.pop_front();
}

void RouteGuide::plan_from(LaneId lane) {
    lanes_ = {lane};
    for (const RoadId road : roads_) {
        const std::vector<LaneId> way = way_to(city_->network, lanes_.back(), road);
        if (way.empty()) continue;
        lanes_.pop_back();
        lanes_.insert(lanes_.end(), way.begin(), way.end());
    }
}

std::optional<RouteGuide::Turn> RouteGuide::next_turn() const {
    float metres = -offset_;
    auto road = roads_.begin();
    for (auto id = lanes_.begin(); id != lanes_.end() && road != roads_.end(); ++id) {
        const Lane& lane = city_->network.lane(*id);
        if (lane.side != Side::neither) return Turn{lane.side, std::max(metres, 0.0f), lane.road};
        while (road != roads_.end() && *road == lane.road) ++road;
        metres += lane.metres();
    }
    return std::nullopt;
}

}  // namespace malecon
