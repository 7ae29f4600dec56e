#include "scenario_file.hpp"

#include <sstream>

#include "closures.hpp"
#include "places.hpp"
#include "setting_names.hpp"
#include "style/style_file.hpp"
#include "vehicle/car_spec.hpp"

namespace malecon {
namespace {

constexpr int scenario_format = 1;
constexpr float longest_time = 24 * 3600;  // seconds
constexpr Names<Side, 2> side_names{{{"left", Side::left}, {"right", Side::right}}};

toml::table parse(const ScenarioFile& file) {
    toml::table table = parse_toml(file.text, file.path);
    const Keys keys(file.path, table);
    if (table.empty()) keys.refuse("it is empty, and should have a title or a city at least");
    keys.check_format(scenario_format);
    keys.allow_only({"format",    "title",      "city",    "driving_side", "bbox",
                     "buildings", "seed",       "hour",    "view",         "mirrors",
                     "autopilot", "time_limit", "route",   "destination",  "settings",
                     "start",     "junction",   "camera",  "cue",          "vehicle",
                     "car",       "roads",      "terrain", "parked_cars",  "style",
                     "infill",    "weather"});
    return table;
}

std::optional<Text> read_text(const Keys& keys, std::string_view key) {
    if (!keys.has(key)) return std::nullopt;
    if (!keys.has_table(key)) return Text{*keys.text(key), {}};
    const Keys both = keys.table(key)->allow_only({"en", "es"});
    const std::optional<std::string> spanish = both.text("es");
    return Text{spanish && !both.has("en") ? *spanish : both.need("en", both.text("en")),
                spanish.value_or("")};
}

std::optional<float> read_speed(const Keys& keys) {
    const std::optional<float> speed = keys.number("speed", 0.0f, 160.0f);
    return speed ? std::optional(*speed * kilometres_per_hour) : std::nullopt;
}

GeoBox read_box(const Keys& keys) {
    keys.allow_only({"west", "south", "east", "north"});
    const auto edge = [&](std::string_view key, double least, double most) {
        return keys.need(key, keys.number(key, least, most));
    };
    GeoBox box{edge("west", -180, 180), edge("south", -90, 90)};
    const bool crosses_180 = box.west - edge("east", -180, 180) > 180;
    box.east = edge("east", crosses_180 ? -180 : box.west, 180);
    box.north = edge("north", box.south, 90);
    return box;
}

void read_settings(const Keys& keys, Settings& settings) {
    keys.allow_only({"algorithm", "drivers", "cars", "people", "culling", "car_occlusion", "pvs",
                     "cor", "relocation_interval"});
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
}

/// Reads the parts that have places.
class PlaceReader {
public:
    explicit PlaceReader(const City& city) : city_(city) {}

    LanePlace lane_place(const Keys& keys) const {
        return read_lane_place(keys.need("place", keys.table("place")), keys.table("toward"),
                               city_);
    }

    /// One that is not a vehicle's has nothing to measure to but its place.
    std::optional<Trigger> trigger(const Keys& owner, std::string_view key, bool of_vehicle) const {
        constexpr float at_the_place = 10;  // metres
        if (!owner.has(key)) return std::nullopt;
        const Keys keys =
            owner.table(key)->allow_only({"time", "after", "place", "distance", "arrival"});
        Trigger read{keys.number("time", 0.0f, longest_time),
                     keys.number("after", 0.0f, longest_time), std::nullopt,
                     keys.number("distance", 0.0f, widest_city),
                     keys.number("arrival", 0.0f, longest_time)};
        const bool is_measured = read.distance || read.arrival;
        if (keys.has("place") || (is_measured && !of_vehicle)) read.place = point(keys, "place");
        if (read.place && !is_measured) read.distance = at_the_place;
        return read;
    }

    CameraKey camera_key(const Keys& keys, float after) const {
        keys.allow_only({"time", "eye", "target"});
        const CameraKey key{keys.need("time", keys.number("time", 0.0f, longest_time)),
                            point(keys, "eye"), point(keys, "target")};
        if (key.time <= after) keys.expect("time", "later than that of the camera before");
        if (!keys.table("eye")->has("z")) keys.expect("eye", "a place with a height z, in metres");
        return key;
    }

    Cue cue(const Keys& keys) const {
        keys.allow_only({"when", "caption", "xray", "algorithm", "culling", "cars"});
        return {trigger(keys, "when", false).value_or(Trigger()),
                read_text(keys, "caption"),
                keys.flag("xray"),
                keys.choice("algorithm", algorithm_names),
                keys.choice("culling", culling_names),
                keys.number("cars", 0U, largest_fleet)};
    }

    ScriptedVehicle vehicle(const Keys& keys, std::size_t number) const {
        keys.allow_only({"name", "model", "paint", "place", "toward", "speed", "enter", "action"});
        const VehicleModel* model = keys.entry("model", vehicle_models);
        ScriptedVehicle read{
            keys.text("name").value_or(fmt::format("vehicle {}", number)),
            {static_cast<std::uint8_t>(model != nullptr ? model - vehicle_models.data() : 0),
             static_cast<std::uint8_t>(keys.number("paint", 0, 255).value_or(1))},
            lane_place(keys),
            read_speed(keys).value_or(0),
            trigger(keys, "enter", true),
            {}};
        for (const Keys& one : keys.tables("action"))
            read.actions.push_back(action(one, read.place));
        return read;
    }

private:
    glm::vec3 point(const Keys& keys, std::string_view key) const {
        return read_point(keys.need(key, keys.table(key)), city_);
    }

    ScriptedVehicle::Action action(const Keys& keys, LanePlace from) const {
        keys.allow_only(
            {"when", "path", "speed", "brake", "change_lane", "ignore_lights", "hazard"});
        check_way(keys, "path", from, city_);
        return {trigger(keys, "when", true).value_or(Trigger()),
                keys.has("path") ? std::optional(read_roads(keys, "path", city_)) : std::nullopt,
                read_speed(keys),
                keys.number("brake", 0.1f, 10.0f),
                keys.choice("change_lane", side_names).value_or(Side::neither),
                keys.flag("ignore_lights"),
                keys.flag("hazard").value_or(false)};
    }

    const City& city_;
};

}  // namespace

ScenarioFile ScenarioFile::read(const std::filesystem::path& path) {
    return {path, read_toml_text(path)};
}

Text ScenarioFile::title() const {
    const toml::table table = parse(*this);
    return read_text({path, table}, "title").value_or(Text{path.stem().string(), {}});
}

std::pair<std::string, LoadOptions> ScenarioFile::city() const {
    const toml::table table = parse(*this);
    const Keys keys(path, table);
    const auto beside = [&](std::string_view key, const std::string& name) {
        const std::filesystem::path file = path.parent_path() / name;
        if (std::error_code unheeded; !std::filesystem::exists(file, unheeded))
            keys.expect(key,
                        fmt::format("{}a path from this file's folder, but there is no {}",
                                    key == "city" ? "bahia, sierra, thesis, mine, grid:N or " : "",
                                    file.string()));
        return file;
    };
    LoadOptions loading;
    loading.side = keys.choice("driving_side", driving_side_names).value_or(loading.side);
    if (keys.has("bbox")) loading.box = read_box(*keys.table("bbox"));
    if (keys.has("buildings")) loading.buildings = beside("buildings", *keys.text("buildings"));
    for (const std::string& file : keys.texts("terrain"))
        loading.terrain.push_back(beside("terrain", file));
    loading.has_parked_cars = keys.flag("parked_cars").value_or(false);
    loading.has_infill = keys.flag("infill").value_or(false);
    const std::string name = keys.text("city").value_or("bahia");
    return {is_built_in_city(name) ? name : beside("city", name).string(), loading};
}

std::string ScenarioFile::style() const {
    const toml::table table = parse(*this);
    const Keys keys(path, table);
    std::string name = keys.text("style").value_or("auto");
    const std::vector<std::string> ours = built_in_styles();
    if (name == "auto" || std::ranges::count(ours, name) > 0) return name;
    const std::filesystem::path file = path.parent_path() / name;
    if (std::error_code unheeded; !std::filesystem::exists(file, unheeded))
        keys.expect("style", fmt::format("one of {}, or a path from this file's folder",
                                         fmt::join(ours, ", ")));
    return file.string();
}

void ScenarioFile::prepare(CityPlan& plan) const {
    constexpr float farthest = 50;  // metres
    const toml::table table = parse(*this);
    lift_closures_if_needed({path, table}, plan);
    for (const Keys& keys : Keys(path, table).tables("junction")) {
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
    const toml::table table = parse(*this);
    const Keys keys(path, table);
    const PlaceReader places(city);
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
    read.has_autopilot = keys.flag("autopilot").value_or(false);
    read.time_limit = keys.number("time_limit", 1.0f, longest_time).value_or(read.time_limit);
    read.destination = places.trigger(keys, "destination", false);
    if (keys.has("destination") && keys.table("destination")->names().empty())
        keys.expect("destination", "a trigger with a place or a time");

    read.start = city.start;
    if (const std::optional<Keys> start = keys.table("start")) {
        start->allow_only({"place", "toward", "speed"});
        read.start = city.network.pose_at(places.lane_place(*start));
        read.start_speed = read_speed(*start).value_or(0);
    }
    read.route = read_roads(keys, "route", city);
    if (const auto from = nearest_lane(city, read.start, LaneKind::with_traffic, widest_city))
        read.warnings = check_way(keys, "route", *from, city);

    for (const Keys& key : keys.tables("camera"))
        read.camera.push_back(
            places.camera_key(key, read.camera.empty() ? -1 : read.camera.back().time));
    if (read.camera.size() == 1) keys.expect("camera", "a path, with two keys at least");
    for (const Keys& cue : keys.tables("cue")) read.cues.push_back(places.cue(cue));
    for (const Keys& vehicle : keys.tables("vehicle"))
        read.vehicles.push_back(places.vehicle(vehicle, read.vehicles.size() + 1));
    return read;
}

ScenarioFile ScenarioFile::without_paths() const {
    toml::table table = parse(*this);
    for (const char* key : {"city", "buildings", "terrain", "style"}) table.erase(key);
    table.insert("format", scenario_format);  // so that it is never empty
    std::ostringstream written;
    written << table;
    return {path.filename(), written.str()};
}

}  // namespace malecon
