// A scenario as a simulated driver meets it, kept whole so that any moment can be shown.
#pragma once

#include <malecon/session/session.hpp>

#include <stop_token>

#include "scenario/trigger.hpp"

namespace malecon {

struct Preview {
    static constexpr Tick stride = 3;
    static constexpr Tick longest = to_ticks(180);

    struct Moment {
        Car player;
        View view;
        Tick tick = 0;
        std::vector<Car> cars{};  // with all the actors, seen or not
        std::vector<Car> people{};
        std::vector<Car> props{};
        std::vector<LightShift> light_shifts{};
    };

    /// Of a hazard.
    struct Sighting {
        std::string name;
        float time;                    // seconds, as is the next
        std::optional<float> arrival;  // of the driver
        /// Metres from the actor to the place of its reveal, when the driver was due there.
        std::optional<float> miss{};
    };

    /// `stage` has a scenario. It ends early if it is asked to `stop`.
    static Preview of(const Stage& stage, const std::stop_token& stop);

    float seconds() const { return to_seconds(stride) * static_cast<float>(moments.size()); }
    /// It has one at least.
    const Moment& at(float time) const {
        return moments[std::min<std::size_t>(to_ticks(time) / stride, moments.size() - 1)];
    }

    std::vector<Moment> moments;
    Firings firings;
    std::vector<Sighting> sightings;
    std::vector<std::string> faults;  // of its hazards, as the check has them
};

}  // namespace malecon
