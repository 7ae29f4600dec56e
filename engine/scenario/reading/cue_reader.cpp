#include <set>

#include "import/endings.hpp"
#include "scenario/setting_names.hpp"
#include "script_reader.hpp"

namespace malecon {

std::vector<Cue> ScriptReader::cues() const {
    std::vector<Cue> read;
    std::set<JunctionId> with_lights_set;
    bool begins_a_run = false;
    for (const Keys& keys : file_.tables("cue")) {
        begins_a_run = keys.flag("independent").value_or(false) || begins_a_run;
        if (keys.flag("enabled") == false) continue;
        Cue& one = read.emplace_back(cue(keys));
        one.is_independent = std::exchange(begins_a_run, false);
        if (one.light)
            with_lights_set.insert(one.light->junctions.begin(), one.light->junctions.end());
        if (with_lights_set.size() > most_light_shifts)
            keys.refuse(fmt::format("a scenario may set the lights of {} junctions at most",
                                    most_light_shifts));
    }
    return read;
}

Cue ScriptReader::cue(const Keys& keys) const {
    keys.allow_only({"when", "independent", "enabled", "caption", "prompt", "sound", "marker",
                     "hazard", "take_over", "light", "weather", "hour", "range", "seconds", "xray",
                     "algorithm", "culling", "cars"});
    Cue read{.when = when(keys, false),
             .caption = read_text(keys, "caption"),
             .shows_xray = keys.flag("xray"),
             .algorithm = keys.choice("algorithm", algorithm_names),
             .culling = keys.choice("culling", culling_names),
             .cars = keys.number("cars", 0U, largest_fleet),
             .prompt = read_text(keys, "prompt"),
             .marker = keys.text("marker").value_or(""),
             .take_over = keys.number("take_over", 0.0f, 60.0f),
             .weather = keys.choice("weather", weather_names),
             .hour = keys.number("hour", 0.0f, 24.0f),
             .range = keys.number("range", 10.0f, longest_range),
             .seconds = keys.number("seconds", 1.0f, longest_time).value_or(Cue().seconds)};
    read.sound = keys.text("sound").value_or(read.take_over ? "alarm" : "");
    read.hazard = keys.text("hazard").value_or(read.take_over ? "take-over" : "");
    if (!read.sound.empty() && !has_ending(read.sound, ".wav") &&
        std::ranges::count(built_in_sounds, read.sound) == 0)
        keys.expect("sound", fmt::format("one of {}, or the path of a .wav file",
                                         fmt::join(built_in_sounds, ", ")));
    if (read.take_over && file_.flag("autopilot") != true)
        keys.expect("take_over", "in a scenario that has autopilot = true");
    if (keys.has("light")) read.light = light(*keys.table("light"));
    return read;
}

LightCue ScriptReader::light(const Keys& keys) const {
    constexpr Names<std::optional<Light>, 4> shown{{{"green", Light::green},
                                                    {"amber", Light::amber},
                                                    {"red", Light::red},
                                                    {"cycle", std::nullopt}}};
    constexpr float one_junction = 30;  // metres; where dual carriageways cross, a map has four
    const RoadNetwork& network = city_.network;
    keys.allow_only({"place", "toward", "shows"});
    const Lane& lane = network.lane(lane_place(keys).lane);
    LightCue read{
        network.lane(lane.first_exit).signal, {}, keys.need("shows", keys.choice("shows", shown))};
    if (!read.signal.exists()) keys.expect("place", "on a lane that ends at traffic lights");
    const glm::vec3 middle = network.junction(lane.junction).position;
    std::set<JunctionId> near{lane.junction};
    city_.lane_index.for_each_in(Rect::around(middle, one_junction), [&](std::uint32_t id) {
        if (const Lane& turn = network.lane(LaneId{id});
            turn.signal.cycle == read.signal.cycle &&
            glm::distance(network.junction(turn.junction).position, middle) < one_junction)
            near.insert(turn.junction);
    });
    read.junctions.assign(near.begin(), near.end());
    return read;
}

}  // namespace malecon
