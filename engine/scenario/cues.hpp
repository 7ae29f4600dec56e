// Gives a scenario's cues, and carries on what they begin.
#pragma once

#include "scenario.hpp"

namespace malecon {

class Cues {
public:
    /// `scenario` must outlive it.
    explicit Cues(const Scenario& scenario);

    /// Before each tick. Returns those that have fired on it.
    std::vector<const Cue*> give(const Situation& situation, bool is_on_autopilot,
                                 Settings& settings, Directions& directions);

    std::span<const LightShift> light_shifts() const { return light_shifts_; }
    /// Metres to which the driver sees, who would see to `clear_range` with no cue and no fog.
    float range_for(float clear_range) const;
    /// The next of each run of cues that is not over.
    std::vector<const Trigger*> awaited() const;

private:
    /// Cues that fire in turn.
    struct Run {
        std::span<const Cue> left;
        Tick last = 0;
    };
    /// A smooth change, so that nothing is lost from sight all at once.
    struct Ramp {
        float from;
        float to;
        Tick start;
        float seconds;

        float at(Tick now) const;
    };
    struct SetLight {
        const LightCue* cue;
        Tick shift = 0;
        std::optional<Tick> held_at{};  // a phase
    };

    void begin(const Cue& cue, Settings& settings, Directions& directions);
    void set_light(const LightCue& cue);
    void hold_lights();

    const Scenario& scenario_;
    std::vector<Run> runs_;
    Tick now_ = 0;
    Tick prompt_ends_ = 0;
    std::optional<Tick> take_over_by_;
    Weather weather_;
    Weather weather_before_ = Weather::clear;
    Ramp fade_{0, 0, 0, 1};
    std::optional<Ramp> hour_;
    std::optional<Ramp> range_;
    std::vector<SetLight> lights_;
    std::vector<LightShift> light_shifts_;
};

}  // namespace malecon
