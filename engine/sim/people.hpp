// The people of a simulation: two more kinds of road user, with the walkways that they need.
#pragma once

#include <unordered_map>

#include "city/walkways/walkways.hpp"
#include "hosted.hpp"
#include "road_users.hpp"

namespace malecon {

class People {
public:
    /// To be made before `cars` advance on a tick, so that all clocks agree.
    People(const RoadUsers::Shared& shared, Fleet& cars);

    /// After the cars. Returns how many the player has knocked down.
    std::size_t advance(const std::optional<Car>& player, const Hosted& hosted);
    /// Steps 1 to 4 of §2.6, for as many as the settings have out.
    void wake_and_relocate(const View& driver);

    /// Those on foot, and then any cyclists: there are none among drivers who heed nobody.
    std::span<const std::unique_ptr<RoadUsers>> kinds() const { return kinds_; }

private:
    std::span<const Post> posts_near(glm::vec2 place);

    RoadUsers::Shared shared_;
    const Walkways& walkways_;
    std::unordered_map<std::size_t, std::vector<Post>> posts_;  // by grid cell, once asked for
    std::vector<std::unique_ptr<Fleet>> fleets_;
    std::vector<std::unique_ptr<RoadUsers>> kinds_;
};

/// That by which a frame knows a person. The two kinds each count from 0 in their own fleets.
inline CarId id_in_frame(CarId id, Look look) {
    return static_cast<CarId>(index_of(id) + (look.is_cyclist() ? largest_fleet : 0));
}

}  // namespace malecon
