#include "course.hpp"

#include <malecon/traffic/ways.hpp>

namespace malecon {

Course::Course(const City& city, const Pose& start, std::span<const RoadId> goals,
               std::optional<Random> chance)
    : network_(&city.network), chance_(chance) {
    const LanePlace place =
        nearest_lane(city, start, LaneKind::with_traffic, 4 * widest_city).value();
    lanes_ = {place.lane};
    along_ = to_metres(place.offset);
    for (const RoadId goal : goals)
        if (const std::vector<LaneId> way = way_to(*network_, lanes_.back(), goal); !way.empty()) {
            lanes_.pop_back();
            lanes_.insert(lanes_.end(), way.begin(), way.end());
        }
    extend();
}

void Course::extend() {
    float known = -along_;
    for (auto lane = lanes_.begin(); lane != lanes_.end() && known <= reach; ++lane)
        known += network_->lane(*lane).metres();
    const auto is_allowed = [&](LaneId turn) { return network_->may_take(trail_, turn); };
    while (known <= reach) {
        if (const Lane& last = network_->lane(lanes_.back()); last.is_turn) {
            trail_ = network_->trail_after(trail_, lanes_.back());
            lanes_.push_back(last.first_exit);
        } else {
            const LaneId wish = chance_ ? network_->choose_main_exit(last, chance_->bits())
                                        : network_->likeliest_exit(last);
            lanes_.push_back(network_->exit_from(last, wish, is_allowed));
        }
        known += network_->lane(lanes_.back()).metres();
    }
}

float Course::follow(const Pose& pose) {
    const Pose before = pose_ahead(0);
    const float gain = std::clamp(
        glm::dot(glm::vec2(pose.position - before.position), before.forward()), -along_, reach / 2);
    for (along_ += gain; along_ >= lane().metres(); lanes_.pop_front()) along_ -= lane().metres();
    extend();
    return gain;
}

Pose Course::pose_ahead(float metres) const {
    auto id = lanes_.begin();
    for (metres += along_; metres >= network_->lane(*id).metres() && id + 1 != lanes_.end(); ++id)
        metres -= network_->lane(*id).metres();
    return network_->pose_at(network_->place_at(*id, metres));
}

std::optional<Course::StopLine> Course::stop_line_after(float metres) const {
    float start = -along_;
    for (auto id = lanes_.begin(); id + 1 != lanes_.end() && start < reach; ++id) {
        const Lane& turn = network_->lane(id[1]);
        if (turn.is_turn && (turn.signal.exists() || turn.must_stop || turn.rank < Rank::major))
            if (const float line = start + network_->stop_line(*id); line >= metres)
                return StopLine{id[1], line};
        start += network_->lane(*id).metres();
    }
    return std::nullopt;
}

}  // namespace malecon
