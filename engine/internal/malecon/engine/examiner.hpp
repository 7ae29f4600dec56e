// What instructors and researchers measure of a driver. docs/scenarios.md defines each measure.
#pragma once

#include <malecon/engine/director.hpp>
#include <malecon/engine/following.hpp>

namespace malecon {

class Examiner {
public:
    enum class Event : std::uint8_t {
        collision,
        red_light,
        speeding,
        wrong_way,
        hazard_seen,
        braking_begun
    };
    static constexpr std::size_t event_count = 6;

    /// Of one tick.
    struct Reading {
        std::optional<RoadId> road;
        std::optional<float> lane_offset;  // metres left of the lane's middle
        std::optional<Following> following;
        std::size_t cars_in_sight = 0;
        std::vector<Event> events;
    };

    struct Sighting {
        std::string name;
        CarId car;
        int occasion;
        Tick seen;
        std::optional<Tick> braked;

        std::optional<float> reaction_time() const {
            return braked ? std::optional(to_seconds(*braked - seen)) : std::nullopt;
        }
    };

    struct Summary {
        Tick ticks = 0;
        double metres = 0;
        float top_speed = 0;
        std::optional<float> least_headway;
        std::optional<float> least_time_to_collision;
        std::optional<float> lane_deviation;  // the standard deviation of the lane offset
        std::array<std::size_t, event_count> events{};
        std::vector<Sighting> hazards;
    };

    /// `city` must outlive it.
    explicit Examiner(const City& city) : city_(city) {}

    /// To be called after each tick.
    const Reading& watch(const Moment& moment, const Frame& frame, std::span<const Hazard> hazards);
    const Summary& summary() const { return summary_; }

private:
    /// Notes an event once its condition has held for `patience`, and again only after a break as
    /// long as `rest`.
    void note_if(Event event, bool holds, Tick patience, Tick rest);
    void watch_the_lane(const Car& car, Tick now);
    void watch_hazards(const Frame& frame, std::span<const Hazard> hazards);
    void sum_up(const Car& car);

    struct Spell {
        Tick held = 0;
        Tick rested = 0;
        bool is_noted = false;
    };

    const City& city_;
    Reading reading_;
    Summary summary_;
    std::array<Spell, event_count> spells_{};
    std::optional<LaneId> approach_;  // the lane whose stop line its nose has yet to cross
    glm::dvec3 offset_sums_{};        // of 1, the offset and its square
};

}  // namespace malecon
