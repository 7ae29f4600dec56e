// The people of a simulation, with the walkways and the posts that they need.
#pragma once

#include <unordered_map>

#include "city/walkways/walkways.hpp"
#include "road_users.hpp"

namespace malecon {

class Pedestrians {
public:
    /// To be made before `cars` advance on a tick, so that both clocks agree.
    Pedestrians(const RoadUsers::Shared& shared, Fleet& cars);

    void advance(const std::optional<Car>& player);
    /// One who was knocked down is gone once the driver is far off and has not looked their way.
    void clear_hidden_casualties(const View& driver);

    std::size_t knocked_down() const { return fleet_->knocked_down(); }
    RoadUsers& users() { return users_; }
    const RoadUsers& users() const { return users_; }

private:
    std::span<const Post> posts_near(glm::vec2 place);

    RoadUsers::Shared shared_;
    Walkways walkways_;
    std::unordered_map<std::size_t, std::vector<Post>> posts_;  // by grid cell, once asked for
    std::unique_ptr<People> fleet_;
    RoadUsers users_;
};

}  // namespace malecon
