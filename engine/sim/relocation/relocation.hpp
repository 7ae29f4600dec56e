// A.Reubicación (§2.5): hidden cars that nobody would miss move to hidden places from which they
// will soon drive into sight. Hidden cars that stand in queues near the driver move off again.
#pragma once

#include <malecon/engine/settings.hpp>

#include "crowd.hpp"
#include "errands.hpp"
#include "relocation_points.hpp"
#include "sim/sightings.hpp"
#include "sim/survey.hpp"
#include "sim/watch.hpp"

namespace malecon {

class Relocator {
public:
    /// The camera keeps to the roads of `city`, and `fleet` to `ways`.
    Relocator(const Streets& city, const Streets& ways, Fleet& fleet, const Sight& sight,
              const Watch& watch, Sightings& sightings, const Settings& settings, const Pace& pace,
              std::uint64_t seed);

    /// Keeps track of the camera's roads, which goes on while relocation is switched off. `drawn`
    /// are those of the last tick.
    void follow(const View& driver, std::size_t drawn);
    /// Starts a round if the camera has reached a new road or the interval has passed (§2.5.1), or
    /// else fills one of its points. Returns the cars moved, which are left asleep.
    std::span<const Relocation> relocate_if_due();

    std::span<const RelocationPoint> points() const { return points_.last_found(); }
    /// The camera's last few, from which no car is taken.
    std::span<const RoadId> roads() const { return roads_; }
    /// Of the last few seconds, oldest first.
    std::span<const Relocation> recent() const { return recent_; }

private:
    void start_round();
    /// Both say how many more to send: for the throng, and for the density that the settings give.
    int room_ahead();
    int shortfall();
    /// How many more may go ahead of the driver.
    int room_for_leaders();
    void thin_queues();
    bool was_lately(std::optional<Tick> time) const;
    bool can_be_held_up() const;
    bool is_kept_waiting() const;
    /// Seconds between those sent to one junction.
    float headway_now() const;
    void send_away_if_hidden(CarId car);
    bool send(CarId car, const RelocationPoint& point);
    bool move(CarId car, LanePlace place, const Itinerary& itinerary);
    void fill(RelocationPoint point);
    std::optional<CarId> next_spare_car();
    bool is_spare(CarId car) const;
    bool is_idle(CarId car) const;
    bool is_unmissed(CarId car) const;
    bool is_far(glm::vec2 position, float radius) const;

    const Streets& city_;
    const RoadNetwork& ways_;
    Fleet& fleet_;
    const Watch& watch_;
    Sightings& sightings_;
    const Settings& settings_;
    Pace pace_;
    Random random_;
    RelocationPoints points_;
    Crowd crowd_;
    Errands errands_;
    /// By junction: when it will have let through the cars sent to it.
    std::vector<Tick> busy_until_;
    std::span<const RelocationPoint> unfilled_;  // of this round

    std::optional<Pose> camera_;  // heading the way it moves, or else the way it looks
    float camera_speed_ = 0;
    std::size_t drawn_ = 0;
    std::optional<Tick> last_stop_;
    std::optional<Tick> last_move_;
    std::optional<Tick> last_wait_;  // for other cars
    std::optional<LanePlace> camera_lane_;
    std::vector<RoadId> roads_;  // the camera's, the present one last
    bool on_new_road_ = false;
    Tick last_round_ = 0;

    std::size_t cursor_ = 0;   // the hidden list (LNV) rotates by moving this
    std::size_t untried_ = 0;  // looks at cars that are left to this round
    int wanted_ = 0;           // and that it may still send
    int leaders_wanted_ = 0;   // among those
    std::vector<Relocation> recent_;
};

}  // namespace malecon
