#include "scenario_file.hpp"

#include <malecon/engine/error.hpp>

#include <sstream>

#include "import/endings.hpp"
#include "scenario/reading/closures.hpp"
#include "scenario/reading/script_reader.hpp"
#include "setting_names.hpp"
#include "town/map_keys.hpp"
#include "vehicle/car_spec.hpp"

namespace malecon {
namespace {

constexpr int scenario_format = 1;

/// A file's keys, with its parameters at their levels.
struct Parsed {
    explicit Parsed(const ScenarioFile& file)
        : table(parse_toml(file.text, file.path)), keys(file.path, table, {}, &stand_ins) {
        if (table.empty()) keys.refuse("it is empty, and should have a title or a city at least");
        keys.check_format(scenario_format);
        if (keys.has("trial")) keys.refuse("this is a study. Open it with malecon study");
        keys.allow_only({"format",    "title",      "city",       "driving_side", "bbox",
                         "buildings", "seed",       "hour",       "view",         "mirrors",
                         "autopilot", "time_limit", "route",      "destination",  "settings",
                         "start",     "junction",   "camera",     "cue",          "vehicle",
                         "car",       "roads",      "terrain",    "parked_cars",  "style",
                         "infill",    "weather",    "parameters", "range",        "pace",
                         "drt",       "person",     "cyclist",    "prop",         "works"});
        parameters = narrowed(parameters_in(table, file.path), file.levels, file.path);
        for (const auto& [name, levels] : parameters) stand_ins["$" + name] = levels.front().value;
    }

    toml::table table;
    std::vector<Parameter> parameters;
    Keys::StandIns stand_ins;
    Keys keys;
};

void read_settings(const Keys& keys, Settings& settings) {
    keys.allow_only({"algorithm", "drivers", "cars", "people", "culling", "car_occlusion", "pvs",
                     "cor", "relocation_interval", "density"});
    const auto set = [](auto& setting, const auto& value) { setting = value.value_or(setting); };
    set(settings.algorithm, keys.choice("algorithm", algorithm_names));
    set(settings.drivers, keys.choice("drivers", drivers_names));
    set(settings.cars, keys.number("cars", 0U, largest_fleet));
    set(settings.people, keys.number("people", 0U, largest_fleet));
    set(settings.culling, keys.choice("culling", culling_names));
    set(settings.car_occlusion, keys.flag("car_occlusion"));
    set(settings.pvs_method, keys.choice("pvs", pvs_method_names));
    set(settings.relocation.cars_per_point, keys.number("cor", 0, 100));
    set(settings.relocation.interval, keys.number("relocation_interval", 0.1f, 3600.0f));
    set(settings.relocation.density, keys.number("density", 0.0f, highest_density));
}

CameraKey read_camera_key(const Keys& keys, const ScriptReader& script, float after) {
    keys.allow_only({"time", "eye", "target"});
    const CameraKey key{keys.need("time", keys.number("time", 0.0f, longest_time)),
                        script.point(keys, "eye"), script.point(keys, "target")};
    if (key.time <= after) keys.expect("time", "later than that of the camera before");
    if (!keys.table("eye")->has("z")) keys.expect("eye", "a place with a height z, in metres");
    return key;
}

}  // namespace

ScenarioFile ScenarioFile::read(const std::filesystem::path& path, Levels levels) {
    return {path, read_toml_text(path), std::move(levels)};
}

Levels ScenarioFile::condition() const {
    Levels all;
    const Parsed file(*this);
    for (const Parameter& parameter : file.parameters)
        all[parameter.name] = parameter.levels.front().name;
    return all;
}

std::vector<Levels> ScenarioFile::conditions(std::size_t most) const {
    const Parsed file(*this);
    std::vector<Levels> all{levels};
    for (const Parameter& parameter : parameters_in(file.table, path)) {
        if (levels.contains(parameter.name)) continue;
        for (const Levels& some : std::exchange(all, {}))
            for (const Parameter::Level& level : parameter.levels)
                all.emplace_back(some)[parameter.name] = level.name;
        if (all.size() > most)
            throw InputError(fmt::format("{} has over {} conditions. Choose some with --set.",
                                         path.string(), most));
    }
    return all;
}

std::map<std::string, std::filesystem::path> ScenarioFile::sounds() const {
    const Parsed file(*this);
    std::map<std::string, std::filesystem::path> paths;
    for (const Keys& cue : enabled_tables(file.keys, "cue"))
        if (const std::string name = cue.text("sound").value_or(""); has_ending(name, ".wav"))
            paths[name] = file_beside(path, cue, "sound", name);
    return paths;
}

Text ScenarioFile::title() const {
    return read_text(Parsed(*this).keys, "title").value_or(Text{path.stem().string(), {}});
}

std::pair<std::string, LoadOptions> ScenarioFile::city() const {
    const Parsed parsed(*this);
    LoadOptions loading = read_loading(parsed.keys, path);
    loading.has_parked_cars = parsed.keys.flag("parked_cars").value_or(false);
    return {read_city_name(parsed.keys, "city", path).value_or("bahia"), loading};
}

std::string ScenarioFile::style() const {
    const Parsed parsed(*this);
    return read_style_name(parsed.keys, path);
}

void ScenarioFile::prepare(CityPlan& plan) const {
    constexpr float farthest = 50;  // metres
    const Parsed parsed(*this);
    lift_closures_if_needed(parsed.keys, plan);
    for (const Keys& keys : parsed.keys.tables("junction")) {
        keys.allow_only({"place", "activity"});
        const glm::vec3 place =
            read_place(keys.need("place", keys.table("place")), plan.georeference);
        const auto distance = [&](const Junction& one) {
            return glm::distance(one.position, place);
        };
        const auto nearest = std::ranges::min_element(plan.roads.junctions, {}, distance);
        if (nearest == plan.roads.junctions.end() || distance(*nearest) > farthest)
            keys.expect("place", fmt::format("within {} m of a junction", farthest));
        nearest->activity = keys.need("activity", keys.number("activity", 0.0f, 20.0f));
    }
}

Scenario ScenarioFile::scenario(const City& city) const {
    const Parsed parsed(*this);
    const Keys& keys = parsed.keys;
    const ScriptReader script(keys, city);
    Scenario read;
    read.title = title();
    read.seed = keys.number<std::int64_t>("seed", 0, INT64_MAX).value_or(read.seed);
    read.settings.cars = default_fleet_size(city);
    if (keys.has("settings")) read_settings(*keys.table("settings"), read.settings);
    read.settings.weather = keys.choice("weather", weather_names).value_or(Weather::clear);
    read.hour = keys.number("hour", 0.0f, 24.0f);
    read.is_in_cockpit = keys.choice("view", camera_names);
    read.has_mirrors = keys.flag("mirrors");
    read.car = keys.text("car");
    if (const std::vector<std::string> cars = built_in_cars();
        read.car && std::ranges::count(cars, *read.car) == 0)
        keys.expect("car", fmt::format("one of {}", fmt::join(cars, ", ")));
    read.roads = keys.choice("roads", road_state_names);
    read.range = keys.number("range", 10.0f, longest_range);
    read.has_detection_task = keys.flag("drt").value_or(false);
    if (const std::optional<float> pace = keys.number("pace", 5.0f, 160.0f))
        read.pace = *pace * kilometres_per_hour;
    read.has_autopilot = keys.flag("autopilot").value_or(false);
    read.time_limit = keys.number("time_limit", 1.0f, longest_time).value_or(read.time_limit);
    read.destination = script.trigger(keys, "destination", false);
    if (keys.has("destination") && keys.table("destination")->names().empty())
        keys.expect("destination", "a trigger with a place or a time");

    read.start = city.start;
    if (const std::optional<Keys> start = keys.table("start")) {
        start->allow_only({"place", "toward", "speed"});
        read.start = city.network.pose_at(script.lane_place(*start));
        read.start_speed = read_speed(*start).value_or(0);
    }
    read.route = read_roads(keys, "route", city);
    if (const auto from = nearest_lane(city, read.start, LaneKind::with_traffic, widest_city))
        read.warnings = check_way(keys, "route", *from, city);

    for (const Keys& key : keys.tables("camera"))
        read.camera.push_back(
            read_camera_key(key, script, read.camera.empty() ? -1 : read.camera.back().time));
    if (read.camera.size() == 1) keys.expect("camera", "a path, with two keys at least");
    read.cues = script.cues();
    read.actors = script.actors();
    return read;
}

ScenarioFile ScenarioFile::without_paths() const {
    constexpr std::array keys_with_paths{"city", "buildings", "terrain", "style"};
    const Parsed parsed(*this);
    toml::table table = parsed.table;
    toml::table chosen;
    for (const auto& [name, only] : parsed.parameters) {
        toml::table level;
        level.insert(only.front().name, *only.front().value);
        // One that names a city or a style may hold a path.
        const auto is_it = [&, word = "$" + name](const char* key) { return table[key] == word; };
        if (std::ranges::any_of(keys_with_paths, is_it)) level = toml::table{{"file", ""}};
        chosen.insert(name, std::move(level));
    }
    if (!chosen.empty()) table.insert_or_assign("parameters", std::move(chosen));
    for (const char* key : keys_with_paths) table.erase(key);
    table.insert("format", scenario_format);  // so that it is never empty
    std::ostringstream written;
    written << table;
    return {path.filename(), written.str()};
}

}  // namespace malecon
