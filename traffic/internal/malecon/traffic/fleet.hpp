// The cars on the road, awake or asleep. A sleeping car costs nothing until it is asked about.
// The people on the pavements are a fleet too, and so are boats.
#pragma once

#include <malecon/traffic/guests.hpp>
#include <malecon/traffic/road_network.hpp>
#include <malecon/traffic/route.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace malecon {

/// As often as each model is on the road.
Look random_look(Random& random, bool may_be_large);
/// On foot.
Look random_person(Random& random);

/// Metres. Besides the body, it holds any doorway through which a person can be seen, and the
/// middle of a cyclist's lane.
constexpr float person_radius = 3.6f;

struct Placement {
    LanePlace place{};
    Look look{};
    Itinerary itinerary{};
    /// For `try_place`: the share of each of its next lanes that cars may have taken up already.
    float fullest = 0.27f;
};

/// The corners of a box on the ground.
struct Reach {
    glm::vec2 min;
    glm::vec2 max;

    bool holds(glm::vec2 point) const {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
    }
};

/// A circle that holds the whole of a car.
struct Spot {
    CarId id;
    glm::vec2 centre;
    float radius;
};

class Fleet {
public:
    /// Whether a car could turn up within a spot unnoticed.
    using MayAppear = std::function<bool(const Spot&)>;

    /// `network` must outlive it. `pace`, up to 1, is the share of their usual speed that they
    /// keep.
    static std::unique_ptr<Fleet> make(Drivers drivers, const RoadNetwork& network,
                                       std::uint64_t seed, float pace = 1);
    /// The thesis's drivers, at up to `speed` metres a second.
    static std::unique_ptr<Fleet> cruising(const RoadNetwork& network, std::uint64_t seed,
                                           float speed);
    Fleet(const Fleet&) = delete;
    Fleet& operator=(const Fleet&) = delete;
    virtual ~Fleet() = default;

    Tick now() const { return now_; }
    /// The number of cars on the road.
    std::size_t size() const { return size_; }
    /// All cars have ids below this.
    std::size_t id_limit() const { return roll_.size(); }
    bool has(CarId id) const { return index_of(id) < roll_.size() && slot_of(id) != absent; }
    bool is_asleep(CarId id) const { return slot_of(id) == asleep; }
    Look look_of(CarId id) const { return roll_[index_of(id)].look; }
    /// The awake list (LV).
    std::span<const CarId> awake() const { return awake_; }

    /// The most cars that the roads can take.
    virtual std::size_t capacity() const = 0;
    /// Metres a second. No sleeping car gets away faster, as the crow flies.
    virtual float top_speed() const = 0;
    /// A look for a car that is to be put on `lane`.
    virtual Look look_for(LaneId lane, Random& random) const = 0;
    /// Whether one may be put on a lane that carries traffic.
    virtual bool suits(LaneId /*lane*/) const { return true; }
    /// Those who keep together are numbered in a row, and are to be given one place.
    virtual CarId first_of_party(CarId id) const { return id; }

    /// Says how large the fleet is about to be, so that cars added first meet the same traffic, and
    /// no later tick need allocate.
    void expect(std::size_t size);
    /// How many of those a list of awake cars should have room for. More can wake, but then lists
    /// must grow.
    std::size_t room_to_wake() const { return room_to_wake_; }
    /// Puts a car that is not on the road onto it, asleep.
    void add(CarId id, const Placement& placement);
    void remove(CarId id);
    /// Moves a car, which is then asleep, unless the place is crowded.
    bool try_place(CarId id, const Placement& placement);

    /// Those who share the road with it. Drivers who heed nobody do not heed these, nor these them.
    virtual Guests& guests() = 0;
    /// Null if they have never been asked for, and would cost something to make.
    virtual const Guests* guests_if_any() const = 0;

    /// Says where the player's car is on the coming tick, and returns how many it knocks down. Cars
    /// meet it as a guest instead.
    virtual std::size_t meet(const Car& /*player*/) { return 0; }
    /// Starts the next tick, and moves the awake cars and the guests.
    void advance();
    /// Takes a car off the awake list. The list's last car takes its slot.
    void sleep(CarId id);
    /// Catches a sleeping car up and appends it to the awake list: where it is or, if it must have
    /// room, somewhere behind that `may_appear`. False, and still asleep, if there is no such
    /// place.
    bool wake(
        CarId id, const MayAppear& may_appear = [](const Spot&) { return true; });
    /// Brings sleeping cars to where they are by now, so that later questions start from there.
    /// Many at once cost less than one by one.
    virtual void catch_up(std::span<const CarId> ids) = 0;
    /// Counts the neighbourhoods that waking cars have had to learn. Each costs as much as waking a
    /// hundred cars.
    virtual std::size_t groundwork() const = 0;
    /// Holds the whole of the car if it sleeps from now until `ticks` have passed. It follows the
    /// route, so it costs in step with `ticks`.
    virtual Reach reach(CarId id, Tick ticks) const = 0;

    /// Where a car is now, awake or asleep.
    virtual LanePlace place_of(CarId id) const = 0;
    virtual Car car(CarId id) const = 0;
    Pose pose_of(CarId id) const { return car(id).pose; }
    /// Replaces `spots` by those of cars that are awake, or have just been placed or caught up. A
    /// sleeper's may be a whole lane too wide, and many at once cost less than one by one.
    void find_roughly(std::span<const CarId> ids, std::vector<Spot>& spots) const;
    /// Appends the awake cars whose middles are in `area`, and perhaps some near it.
    virtual void find_awake(const Reach& area, std::vector<Spot>& spots) const = 0;
    /// Whether a crash has put it out of action.
    virtual bool is_down(CarId id) const = 0;
    /// Whether an awake car stands in line behind another.
    virtual bool is_queueing(CarId id) const = 0;
    /// The longest that any car which is now awake has been standing, give or take a few ticks.
    virtual Tick longest_wait() const = 0;

    /// Of every car's place and look now, whether it sleeps or not. Visits the whole fleet.
    std::uint64_t state_hash() const;

protected:
    /// In the awake list.
    using Slot = std::uint32_t;

    static constexpr float usual_spacing = 14;  // metres

    /// `spacing` is the least distance between the middles of two that `try_place` has placed.
    Fleet(const RoadNetwork& network, std::uint64_t seed, float spacing = usual_spacing,
          Tick now = 0)
        : network_(network), seed_(mix(seed, 0)), spacing_(spacing), now_(now) {}

    const RoadNetwork& network() const { return network_; }
    std::uint64_t seed() const { return seed_; }
    std::size_t expected_size() const { return std::max(size_, expected_size_); }
    Slot slot_of(CarId id) const { return roll_[index_of(id)].slot; }

private:
    /// What each kind of driver does for the calls above.
    virtual void reserve(std::size_t size, std::size_t awake) = 0;
    /// Of a sleeper, when it was last placed or caught up.
    virtual LaneId last_lane_of(CarId id) const = 0;
    virtual void start_asleep(CarId id, const Placement& placement) = 0;
    virtual bool has_room(const Placement& placement) = 0;
    virtual void move_awake() = 0;
    virtual void leave_slot(CarId id, Slot slot) = 0;
    virtual bool take_new_slot(CarId id, const MayAppear& may_appear) = 0;

    static constexpr Slot asleep = ~0U;
    static constexpr Slot absent = asleep - 1;

    struct Entry {
        Slot slot = absent;
        Look look;
    };
    struct Placed {
        CarId id;
        Tick time;
    };

    const RoadNetwork& network_;
    std::uint64_t seed_;
    float spacing_;  // metres
    Tick now_;
    std::size_t size_ = 0;
    std::size_t expected_size_ = 0;
    std::size_t room_to_wake_ = 0;
    std::vector<Entry> roll_;
    std::vector<CarId> awake_;
    std::vector<Placed> placed_lately_;
};

}  // namespace malecon
