// Reads the parts of a scenario that have places: its triggers, cues and actors.
#pragma once

#include "places.hpp"
#include "scenario/scenario.hpp"

namespace malecon {

constexpr float longest_time = 24 * 3600;  // seconds
constexpr std::array<std::string_view, 4> built_in_sounds{"beep", "chime", "alarm", "horn"};

std::optional<Text> read_text(const Keys& keys, std::string_view key);
/// Metres a second, from km/h.
std::optional<float> read_speed(const Keys& keys, std::string_view key = "speed");
/// The tables of a list, but for those with `enabled = false`.
std::vector<Keys> enabled_tables(const Keys& keys, std::string_view key);

class ScriptReader {
public:
    /// `file` has the keys of the whole scenario. Both must outlive it.
    ScriptReader(const Keys& file, const City& city);

    LanePlace lane_place(const Keys& keys) const;
    glm::vec3 point(const Keys& keys, std::string_view key) const;
    /// One that is not an actor's has nothing to measure to but its place.
    std::optional<Trigger> trigger(const Keys& owner, std::string_view key, bool of_actor) const;
    /// That under `when`; or else one that fires at once.
    Trigger when(const Keys& owner, bool of_actor) const;

    /// cue_reader.cpp.
    std::vector<Cue> cues() const;
    /// actor_reader.cpp.
    std::vector<Actor> actors() const;

private:
    /// One of the file's tables of an actor.
    struct Part {
        Keys keys;
        std::string name;
        Look look;
    };

    static std::vector<Part> parts_in(const Keys& file);
    Cue cue(const Keys& keys) const;
    LightCue light(const Keys& keys) const;
    Actor actor(const Part& part) const;
    Pose spot(const Keys& keys) const;
    Actor::Action action(const Keys& keys, Actor& actor) const;
    /// Its `hazard` and `reveal`.
    void read_hazard(const Keys& keys, Actor::Action& action) const;
    Actor door(const Keys& keys, const Actor& vehicle) const;
    void add_road_works(const Keys& keys, std::vector<Actor>& actors) const;

    const Keys& file_;
    const City& city_;
    std::vector<Part> parts_;  // they are the first actors, in this order
};

}  // namespace malecon
