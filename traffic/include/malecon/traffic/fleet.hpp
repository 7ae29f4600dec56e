// The cars, with the thesis's drivers: each keeps one speed and takes no notice of the others.
// Its turns come from a hash of the seed, the car and the junctions passed, so its place is a
// function of time, whenever it sleeps and wakes.
#pragma once

#include <malecon/traffic/road_network.hpp>
#include <malecon/traffic/vehicles.hpp>

namespace malecon {

enum class CarId : std::uint32_t {};

/// Time, counted in steps of the simulation.
using Tick = std::uint32_t;
constexpr int ticks_per_second = 60;
constexpr float tick_seconds = 1.0f / ticks_per_second;
constexpr Tick to_ticks(float seconds) { return static_cast<Tick>(seconds * ticks_per_second); }

/// The turns that a car takes at its next few junctions, before it goes back to its own way.
class Itinerary {
public:
    bool empty() const { return choices_ == 0; }
    bool full() const { return choices_ >> 24 != 0; }
    /// With one more turn, to be taken first: the lane's exit number `choice`.
    Itinerary preceded_by(std::size_t choice) const {
        Itinerary longer;
        longer.choices_ = choices_ << 8 | static_cast<std::uint32_t>(choice + 1);
        return longer;
    }
    std::size_t take_next() {
        const std::size_t choice = (choices_ & 0xff) - 1;
        choices_ >>= 8;
        return choice;
    }

private:
    std::uint32_t choices_ = 0;
};

struct Placement {
    LanePlace place{};
    Look look{};
    Itinerary itinerary{};
};

/// The corners of a box on the ground.
struct Reach {
    glm::vec2 min;
    glm::vec2 max;
};

/// An entry of the awake list (LV). It holds the straight piece of lane that the car is on, so that
/// moving the car and finding it touch no other memory.
struct AwakeCar {
    glm::vec2 origin;     // where the piece, drawn back, would have the lane begin
    glm::vec2 direction;  // metres for each unit of `offset`
    Distance offset;
    Distance step;  // in one tick
    Distance piece_end;
    std::uint32_t point;  // at which the piece starts
    CarId id;
    float radius;  // of its look

    glm::vec2 position() const { return origin + direction * static_cast<float>(offset); }
    float speed() const { return to_metres(step) * ticks_per_second; }
};

class Fleet {
public:
    static constexpr float top_speed = 12.5f;  // metres a second

    /// `network` must outlive it.
    Fleet(const RoadNetwork& network, std::uint64_t seed);

    Tick now() const { return now_; }
    /// The number of cars on the road.
    std::size_t size() const { return size_; }
    /// All cars have ids below this.
    std::size_t id_limit() const { return cars_.size(); }
    bool has(CarId id) const { return index_of(id) < cars_.size() && car(id).slot != absent; }
    bool is_asleep(CarId id) const { return car(id).slot == asleep; }
    std::span<const AwakeCar> awake() const { return awake_; }

    /// Puts a car that is not on the road onto it, asleep.
    void add(CarId id, const Placement& placement);
    void remove(CarId id);
    /// Moves a car, which is then asleep, unless another was just put close to the same place.
    bool try_place(CarId id, const Placement& placement);

    /// Starts the next tick, and moves the awake cars. Sleeping ones cost nothing.
    void advance();
    /// Takes a car off the awake list. The list's last car takes its slot.
    void sleep(CarId id);
    /// Catches a sleeping car up and appends it to the awake list.
    void wake(CarId id);
    /// Brings a sleeping car to where it is by now, so that later questions start from there.
    void catch_up(CarId id);
    /// Holds the whole of the car, from now until `ticks` have passed.
    Reach reach(CarId id, Tick ticks) const;

    /// Where a car is now, awake or asleep.
    LanePlace place_of(CarId id) const { return progress_of(id).place; }
    Pose pose_of(CarId id) const { return network_.pose_at(place_of(id)); }
    Pose pose_of(const AwakeCar& awake) const {
        return pose_between(network_.point(awake.point), network_.point(awake.point + 1),
                            awake.offset);
    }
    Look look_of(CarId id) const { return car(id).look; }

    /// Of every car's place and look now, whether it sleeps or not. Visits the whole fleet.
    std::uint64_t state_hash() const;

private:
    /// How far a car has got along its route.
    struct Progress {
        LanePlace place;
        std::uint32_t junctions_passed = 0;
        Itinerary itinerary;
    };

    static constexpr std::uint32_t asleep = ~0U;
    static constexpr std::uint32_t absent = asleep - 1;

    struct Car {
        Progress progress;            // while it is awake, its offset is in the awake list
        Tick time = 0;                // of `progress`, while it sleeps
        std::uint32_t slot = absent;  // in the awake list
        std::uint16_t step = 0;
        Look look;
    };

    const Car& car(CarId id) const { return cars_[index_of(id)]; }
    Car& car(CarId id) { return cars_[index_of(id)]; }
    void enter_next_lane(CarId id, Progress& progress) const;
    void travel(CarId id, Progress& progress, std::uint64_t distance) const;
    Progress progress_of(CarId id) const;
    void enter_piece(AwakeCar& awake, std::uint32_t point) const;
    void leave_piece(AwakeCar& awake);

    const RoadNetwork& network_;
    std::uint64_t seed_;
    Tick now_ = 0;
    std::size_t size_ = 0;
    std::vector<Car> cars_;
    std::vector<AwakeCar> awake_;

    struct Placed {
        CarId id;
        Tick time;
    };
    std::vector<Placed> placed_lately_;
};

}  // namespace malecon
