// Road users that are no part of the fleet: a scenario's actors, the player, and wrecks.
//
// A guest may have a course, a body, or both. With a course it is a driver like any other, but for
// its orders. With a body, something else moves it: a person, or a crash. The autopilot has both.
// It steers the body along the course, and takes the speed that the traffic's own law gives.
#pragma once

#include <malecon/traffic/clock.hpp>
#include <malecon/traffic/road_network.hpp>

#include <memory>

namespace malecon {

/// The fleet's ids are below this.
constexpr std::uint32_t first_guest_id = 5'000'000;

struct Orders {
    std::vector<RoadId> goals{};  // to go through in turn; each is dropped when it is reached
    /// After the goals, it tours the main streets and changes lane as it likes. Otherwise it turns
    /// by chance, and keeps its lane.
    bool roams = false;
    std::optional<float> speed{};      // metres a second; by default, the limit
    float braking = 2;                 // metres a second squared, by which it comes down to that
    Side change_lane = Side::neither;  // dropped once it has begun to
    bool breaks_rules = false;         // it passes lights and signs, and gives way to nobody
};

/// What a body must do to keep to its course.
struct Guidance {
    glm::vec2 aim{};         // a point on the course ahead
    float acceleration = 0;  // metres a second squared
    Lamps lamps{};
};

/// A stretch of a lane on which a car might touch someone who is on a crossing.
struct CrossedLane {
    LaneId lane;
    float from;  // metres along it
    float to;
    float first;  // metres along the crossing, between which that may happen
    float last;
};

/// Both are 0 while it is not red.
struct RedLight {
    Tick age;
    Tick left;
};

struct Street;

class Guests {
public:
    explicit Guests(Street& street) : street_(street) {}

    /// Gives a guest a course from `place`, whatever is in its way. False if the lane leads
    /// nowhere.
    bool enter(CarId id, Look look, LanePlace place, float speed, Orders orders);
    /// Whether a car that entered there would be well clear of all others.
    bool has_room_at(LanePlace place) const;
    bool has_course(CarId id) const;
    /// These six are for a guest with a course.
    const Orders& orders_of(CarId id) const;
    void give(CarId id, Orders orders);
    /// The aim lies `metres` ahead of its middle.
    Guidance guidance(CarId id, float metres) const;
    /// Where it will be `metres` farther on, if it has planned so far.
    std::optional<Pose> pose_ahead(CarId id, float metres) const;
    /// Gives it that speed at once, or as much of it as the road ahead allows.
    void set_speed(CarId id, float speed);
    void drop_course(CarId id);

    /// Says where a body is on the coming tick. One that has strayed from its course loses that.
    void move_body(const Car& car);
    /// The same for one that is there to stay, so that traffic goes round it without waiting.
    void park_body(const Car& car);
    void drop_body(CarId id);
    /// Takes an awake car or a guest off its course for good, as a body with its hazard lamps on.
    /// It does nothing if that would make the car jump.
    void wreck(Car car);
    /// Those that have lain still for `ticks`.
    void find_wrecks(Tick ticks, std::vector<CarId>& ids) const;
    bool is_wreck(CarId id) const;

    /// Of a crossing between two points. People on it keep within `margin` metres of that line.
    std::vector<CrossedLane> lanes_crossed(glm::vec3 from, glm::vec3 to, float margin) const;
    /// Of the cars that would drive straight over it. Nothing if no light ever stops them.
    std::optional<RedLight> red_for_cars(std::span<const CrossedLane> crossing) const;
    /// Whether it is empty, every car on its way there could stop gently and is `seconds` away, and
    /// none has long been waiting to pass it.
    bool may_claim(std::span<const CrossedLane> crossing, float seconds) const;
    /// Cars stop short of a crossing from now on; an empty one ends the claim.
    void claim(CarId person, std::span<const CrossedLane> crossing);

    /// Sleepers take no notice of these.
    void shift_lights(std::span<const LightShift> shifts);
    std::span<const LightShift> light_shifts() const;
    /// With no `light`, it runs by the clock again.
    void hold_light(LaneId turn, std::optional<Light> light);
    /// By turn.
    std::span<const HeldLight> held_lights() const;

    /// Appends all the guests. The fleet's wrecks are not among them.
    void find_cars(std::vector<Car>& cars) const;
    /// Nothing if it has neither a course nor a body.
    std::optional<Car> car(CarId id) const;
    /// For another fleet that is to share it.
    Street& street() const { return street_; }

private:
    Street& street_;
};

/// Streets with nobody on them but guests.
class EmptyStreets {
public:
    /// `network` must outlive it.
    EmptyStreets(const RoadNetwork& network, std::uint64_t seed, Tick now);
    EmptyStreets(const EmptyStreets&) = delete;
    EmptyStreets& operator=(const EmptyStreets&) = delete;
    ~EmptyStreets();

    void advance_to(Tick now);
    Guests& guests() { return guests_; }
    const Guests& guests() const { return guests_; }

private:
    std::unique_ptr<Street> street_;
    Guests guests_;
};

}  // namespace malecon
