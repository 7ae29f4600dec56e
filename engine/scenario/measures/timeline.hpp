// What is kept of each tick of a drive, for its assessment and its plots.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/session/assessment.hpp>
#include <malecon/session/directions.hpp>

#include <map>

namespace malecon {

struct Timeline {
    struct Moment {
        glm::vec2 place;
        float speed;
        float limit;  // 0 off the road
        float throttle;
        float brake;
        float steering_wheel;
        std::optional<float> lane_offset;
        bool is_on_autopilot;
    };
    struct Event {
        Tick tick;
        DriverEvent kind;
    };
    /// One hazard's course.
    struct Encounter {
        /// With what is known on the spot; `assess` adds what the driver did.
        Reaction reaction;
        std::optional<Tick> passed{};
        bool asks_to_take_over = false;
    };

    /// Ticks must come in order, with none left out.
    void add(Tick tick, const DriverState& driver, const Measures& measures,
             const Directions& directions);
    /// One past the last.
    Tick end() const { return first + static_cast<Tick>(moments.size()); }
    const Moment& at(Tick tick) const { return moments.at(tick - first); }

    Tick first = 0;
    std::vector<Moment> moments;
    std::vector<Event> events;
    std::map<std::uint32_t, Encounter> encounters;  // by number
    Assessment extremes;                            // only those
};

/// `hazards` are the names of all that the scenario meant the driver to see.
Assessment assess(const Timeline& timeline, std::vector<std::string> hazards);

}  // namespace malecon
