// The constants here make a sleeping fleet as fast, on average, as a waking one.
#include "coast.hpp"

namespace malecon {
namespace {

constexpr float taper = 0.72f;     // of its acceleration, which the IDM eases off with speed
constexpr float hindrance = 1.2f;  // the share of its speed lost to others, for each car a second
constexpr float lane_to_change = 40;      // metres of lane within which a driver finds a gap
constexpr float queue_headway = 4.5f;     // seconds that each car ahead takes to leave a queue
constexpr float yield_chance = 12;        // of having to give way, for each car a second
constexpr float blocking_chance = 1.1f;   // of being held up with the right of way, likewise
constexpr float run_up = 5;               // metres
constexpr float yield_seconds = 4.5f;     // the mean wait when it does
constexpr float slowest_coasting = 0.5f;  // metres a second

}  // namespace

Leg::Leg(const Traveller& traveller, const Coast& start)
    : start_(start),
      next_(start),
      acceleration_(traveller.temperament.acceleration * taper),
      braking_(traveller.temperament.braking) {
    const RoadNetwork& network = *traveller.navigator.network;
    const Lane& lane = network.lane(start.lane);
    const float distance = std::max(lane.metres() - start.offset, 0.0f);
    const auto speed_on = [&](const Lane& some) {
        return std::min(pace_on(some, traveller.navigator.look, traveller.temperament.eagerness),
                        some.bend_speed);
    };
    const float cruise = speed_on(lane) / (1 + hindrance * start.crowding * lane.flow);
    next_.offset = 0;
    next_.lane = lane.first_exit;
    if (lane.is_turn) {
        next_.route.trail = network.trail_after(start.route.trail, start.lane);
    } else {
        const Navigator::Choice choice = traveller.navigator.choose(start.lane, next_.route);
        next_.lane = distance > lane_to_change ? choice.wanted : choice.turn;
    }
    const Lane& onward = network.lane(next_.lane);
    next_.time = plan(distance, cruise, speed_on(onward));

    const Signal& signal = onward.signal;
    Random luck(index_of(traveller.navigator.car), next_.route.junctions_passed);
    const float load = start.crowding * lane.flow;  // cars a second
    const float hold_up = onward.rank == Rank::major
                              ? blocking_chance * load * static_cast<float>(lane.abreast)
                              : yield_chance * start.crowding;
    Tick leaves = 0;
    if (signal.exists() && signal.phase_at(next_.time) > signal.green + Signal::amber / 2) {
        // The later it comes, the farther back in the queue it stands.
        const Tick phase = signal.phase_at(next_.time);
        const Tick queued = to_ticks(to_seconds(phase - signal.green) * load * queue_headway);
        leaves = next_.time + signal.cycle - phase + std::min<Tick>(queued, signal.green);
    } else if (onward.must_stop || (!lane.is_turn && luck.chance(hold_up))) {
        leaves = plan(distance, cruise, 0) + to_ticks(luck.between(0, 2 * yield_seconds));
    }
    next_.speed = last_speed_;
    if (leaves == 0) return;

    // It stands at the lane's end, but leaves as if from the stop line.
    next_.speed = std::sqrt(2 * acceleration_ * run_up);
    next_.time =
        std::max(plan(distance, cruise, 0), leaves) + to_ticks(next_.speed / acceleration_);
}

inline Tick Leg::plan(float distance, float cruise, float last_speed) {
    const float per_acceleration = 1 / acceleration_;
    const float per_braking = 1 / braking_;
    const float first_speed = start_.speed = std::min(start_.speed, cruise);
    // In squares, so that only two roots are needed, and neither waits for the other.
    const float first = first_speed * first_speed;
    const float wished = std::min(last_speed, cruise);
    const float last = std::min(std::max(wished * wished, first - 2 * braking_ * distance),
                                first + 2 * acceleration_ * distance);
    const float peak = (2 * distance + first * per_acceleration + last * per_braking) *
                       (1 / (per_acceleration + per_braking));
    const float top = std::max(std::max(std::min(peak, cruise * cruise), last),
                               std::max(first, slowest_coasting * slowest_coasting));
    distance_ = distance;
    last_speed_ = std::sqrt(last);
    top_speed_ = std::sqrt(top);
    rising_ = std::max(top_speed_ - first_speed, 0.0f) * per_acceleration;
    falling_ = (top_speed_ - last_speed_) * per_braking;
    const float changing = ((top - first) * per_acceleration + (top - last) * per_braking) / 2;
    cruising_ = std::max(distance - changing, 0.0f) / top_speed_;
    return start_.time + 1 + to_ticks(rising_ + cruising_ + falling_);
}

Coast Leg::at(Tick time) const {
    const float seconds = to_seconds(time - start_.time);
    const float rising = std::min(seconds, rising_);
    const float cruising = std::clamp(seconds - rising_, 0.0f, cruising_);
    const float falling = std::clamp(seconds - rising_ - cruising_, 0.0f, falling_);
    const float gone = rising * (start_.speed + acceleration_ * rising / 2) +
                       cruising * top_speed_ + falling * (top_speed_ - braking_ * falling / 2);
    return {start_.lane,
            start_.offset + std::min(gone, distance_),
            std::max(start_.speed + acceleration_ * rising - braking_ * falling, 0.0f),
            time,
            start_.route,
            start_.crowding};
}

}  // namespace malecon
