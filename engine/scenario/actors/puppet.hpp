// An actor on stage. On the lanes it turns its script into orders, and the traffic drives it. Off
// them it moves its own body, which the traffic heeds.
#pragma once

#include "hiding_places.hpp"
#include "pacing.hpp"

namespace malecon {

class Puppet {
public:
    /// All that a puppet needs on one tick.
    struct Set {
        Situation situation;
        Viewer viewer;
        Guests& guests;
        HidingPlaces& hiding_places;
        Eyesight& eyesight;
    };

    /// `city` and `script` must outlive it.
    Puppet(const City& city, const Actor& script, CarId id)
        : network_(&city.network), script_(&script), id_(id), orders_{.speed = script.speed} {}

    /// Before a tick. Returns whether the player has just knocked it down.
    bool act(const Set& set);

    CarId id() const { return id_; }
    int times_a_hazard() const { return times_a_hazard_; }
    /// That of its last hazard, if it has one.
    const std::optional<Reveal>& reveal() const { return reveal_; }
    /// What it is waiting for; null if nothing.
    const Trigger* awaited() const;

private:
    bool try_to_enter(const Set& set);
    std::optional<LanePlace> find_entrance(const Set& set) const;
    /// Returns whether there were any.
    bool take_due_actions(const Situation& situation, glm::vec2 place);
    /// Nothing unless it is being paced.
    std::optional<float> paced_speed(const Set& set, const Pacing::PoseAhead& ahead);
    void drive_on(const Set& set, const Car& car);
    void walk_on(const Set& set, Car car);

    const RoadNetwork* network_;
    const Actor* script_;
    CarId id_;
    Orders orders_;
    bool is_due_ = false;
    bool has_entered_ = false;
    int times_a_hazard_ = 0;
    std::size_t next_action_ = 0;
    Tick last_action_ = 0;
    std::optional<Reveal> reveal_;
    std::optional<Pacing> pacing_;
    // On its own path.
    float gone_ = 0;   // metres
    float until_ = 0;  // metres
    float speed_ = 0;
};

}  // namespace malecon
