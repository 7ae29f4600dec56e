#include <glm/trigonometric.hpp>

#include <numbers>

#include "base/named.hpp"
#include "script_reader.hpp"

namespace malecon {
namespace {

constexpr Names<Side, 2> side_names{{{"left", Side::left}, {"right", Side::right}}};
constexpr std::size_t most_actors = 2000;
constexpr float longest_line = 5000;  // metres

Look prop_named(std::string_view name, std::uint8_t paint = 0) {
    return {static_cast<std::uint8_t>(
                Look::first_prop +
                (std::ranges::find(prop_models, name, &VehicleModel::name) - prop_models.begin())),
            paint};
}

/// Metres a second.
float usual_speed_of(Look look) {
    if (look.is_person()) return look.vehicle().eagerness;
    return (look.is_vehicle() ? 25.0f : 8.0f) * kilometres_per_hour;
}

/// So many metres along a lane, or its line drawn on, and from its middle toward the kerb.
Pose beside_lane(const City& city, LaneId lane, float along, float aside) {
    const LanePlace place = city.network.place_at(lane, along);
    Pose pose = city.network.pose_at(place);
    pose.position += glm::vec3(pose.forward() * (along - to_metres(place.offset)) +
                                   left_of(pose.forward()) * city.network.kerb_side() * aside,
                               0);
    pose.position.z = footing_at(city, pose.position);
    return pose;
}

/// Carries a parked vehicle's path on into its lane.
void pull_out(const Keys& keys, const City& city, Actor& actor) {
    constexpr float farthest = 8;  // metres
    FixedPath& path = *actor.own_path;
    const Pose from = path.end();
    const float length = 6 + 1.5f * actor.look.vehicle().length;
    const std::optional<LanePlace> place =
        nearest_lane(city, from, LaneKind::road_lane_with_traffic, farthest);
    if (!place || to_metres(place->offset) + length > city.network.lane(place->lane).metres())
        keys.refuse(fmt::format("to pull out, it needs {:.0f} m of lane ahead of it", length));
    actor.place = city.network.place_at(place->lane, to_metres(place->offset) + length);
    actor.joins_traffic = true;
    const Pose to = city.network.pose_at(actor.place);
    path.go_through(city,
                    std::array<glm::vec2, 3>{
                        glm::vec2(from.position) + from.forward() * length / 5.0f,
                        glm::vec2(to.position) - to.forward() * length / 4.0f, to.position},
                    length);
}

}  // namespace

std::vector<ScriptReader::Part> ScriptReader::parts_in(const Keys& file) {
    std::vector<Part> parts;
    const auto add = [&](std::string_view kind, const auto& models, std::size_t first,
                         std::size_t usual) {
        std::size_t number = 0;
        for (const Keys& keys : enabled_tables(file, kind)) {
            const VehicleModel* model = keys.entry("model", models);
            parts.push_back(
                {keys,
                 keys.text("name").value_or(fmt::format("{} {}", kind, ++number)),
                 {static_cast<std::uint8_t>(first +
                                            (model != nullptr ? model - models.data() : usual)),
                  static_cast<std::uint8_t>(keys.number("paint", 0, 255).value_or(1))}});
        }
    };
    add("vehicle", vehicle_models, 0, 0);
    add("person", person_models, Look::first_person, 0);
    add("cyclist", std::array{person_models.back()}, Look::first_prop - 1, 0);
    add("prop", prop_models, Look::first_prop, 0);
    return parts;
}

std::vector<Actor> ScriptReader::actors() const {
    std::vector<Actor> read;
    for (const Part& part : parts_) read.push_back(actor(part));
    for (std::size_t i = 0; i < parts_.size(); ++i)
        if (const std::optional<Keys> keys = parts_[i].keys.table("door");
            keys && keys->flag("enabled") != false)
            read.push_back(door(*keys, read[i]));
    for (const Keys& keys : enabled_tables(file_, "works")) add_road_works(keys, read);
    if (read.size() > most_actors)
        file_.refuse(fmt::format("a scenario may have {} actors at most", most_actors));
    return read;
}

Actor ScriptReader::actor(const Part& part) const {
    const auto& [keys, name, look] = part;
    keys.allow_only({"name", "enabled", "model", "paint", "place", "toward", "aside", "speed",
                     "enter", "action", "door"});
    const std::vector<Keys> actions = enabled_tables(keys, "action");
    Actor read{name, look, {}, read_speed(keys).value_or(0), trigger(keys, "enter", true)};
    read.line = keys.line();
    const bool can_drive = look.is_vehicle() || look.is_cyclist();
    if (can_drive && !keys.has("aside") &&
        std::ranges::none_of(actions, [](const Keys& one) { return one.has("line"); }))
        read.place = lane_place(keys);
    else
        read.own_path.emplace(spot(keys));
    for (const Keys& one : actions) read.actions.push_back(action(one, read));
    return read;
}

/// With nothing to face, it lies along the nearest lane.
Pose ScriptReader::spot(const Keys& keys) const {
    constexpr float farthest = 25;  // metres
    if (const std::optional<float> aside = keys.number("aside", -farthest, farthest)) {
        const LanePlace place = lane_place(keys);
        return beside_lane(city_, place.lane, to_metres(place.offset), *aside);
    }
    Pose pose{point(keys, "place")};
    pose.position.z = footing_at(city_, pose.position);
    std::optional<glm::vec3> faced;
    for (const Keys& one : enabled_tables(keys, "action"))
        if (!faced && !one.tables("line").empty())
            faced = read_point(one.tables("line").front(), city_);
    if (keys.has("toward")) faced = point(keys, "toward");
    if (faced)
        pose.heading = std::atan2(faced->y - pose.position.y, faced->x - pose.position.x);
    else if (const auto lane = nearest_lane(city_, pose, LaneKind::any_road_lane, farthest))
        pose.heading = city_.network.pose_at(*lane).heading;
    return pose;
}

Actor::Action ScriptReader::action(const Keys& keys, Actor& actor) const {
    keys.allow_only({"when", "enabled", "path", "line", "pull_out", "speed", "brake", "change_lane",
                     "ignore_lights", "hazard", "reveal"});
    Actor::Action read{when(keys, true),
                       {},
                       read_speed(keys),
                       keys.number("brake", 0.1f, 10.0f),
                       keys.choice("change_lane", side_names).value_or(Side::neither),
                       keys.flag("ignore_lights")};
    const bool is_off_the_lanes = actor.own_path && !actor.joins_traffic;
    const bool pulls_out = keys.flag("pull_out").value_or(false);
    if (keys.has("line") && !is_off_the_lanes) keys.expect("line", "before the vehicle pulls out");
    if (pulls_out && !(is_off_the_lanes && actor.look.is_vehicle()))
        keys.expect("pull_out", "for a vehicle that is parked, with aside");
    if (keys.has("line")) {
        std::vector<glm::vec2> places;
        float length = actor.own_path->length();
        for (const Keys& place : keys.tables("line")) {
            const glm::vec2 last = places.empty() ? actor.own_path->end().position : places.back();
            length += glm::distance(last, places.emplace_back(read_point(place, city_)));
        }
        if (length > longest_line)
            keys.expect("line", fmt::format("{} m long at most", longest_line));
        actor.own_path->go_through(city_, places, std::max(3 * actor.look.vehicle().length, 0.5f));
    }
    if (pulls_out) pull_out(keys, city_, actor);
    if (keys.has("line") || pulls_out) read.goes_until = actor.own_path->length();

    for (const char* key : {"path", "change_lane", "ignore_lights"})
        if (keys.has(key) && actor.own_path && !actor.joins_traffic)
            keys.expect(key, "for one who drives on the lanes. Off them, give a line");
    check_way(keys, "path", actor.place, city_);
    if (keys.has("path")) read.path = read_roads(keys, "path", city_);

    read_hazard(keys, read);
    float speed = actor.speed;
    for (const Actor::Action& earlier : actor.actions)
        if (earlier.speed || earlier.braking) speed = earlier.speed.value_or(0);
    if ((read.goes_until || read.reveal) && !read.speed)
        read.speed = speed > 0 ? speed : usual_speed_of(actor.look);
    if (read.reveal && (read.speed == 0 || (actor.own_path && actor.own_path->length() == 0)))
        keys.expect("reveal", "for one who moves: give it a speed and, off the lanes, a line");
    return read;
}

void ScriptReader::read_hazard(const Keys& keys, Actor::Action& action) const {
    if (const std::optional<Keys> reveal = keys.table("reveal")) {
        reveal->allow_only({"seconds", "before"});
        action.reveal = {reveal->need("seconds", reveal->number("seconds", 0.1f, 30.0f)),
                         point(*reveal, "before")};
    }
    action.is_hazard = keys.flag("hazard").value_or(action.reveal.has_value());
}

/// A prop that lies just within its vehicle, and swings out about its front edge.
Actor ScriptReader::door(const Keys& keys, const Actor& vehicle) const {
    constexpr int widest = 65;        // degrees
    constexpr float swinging = 1.1f;  // metres a second, of its middle
    keys.allow_only({"name", "enabled", "side", "when", "seconds", "hazard", "reveal"});
    if (!vehicle.look.is_vehicle() || !vehicle.own_path || vehicle.own_path->length() > 0 ||
        vehicle.entrance)
        keys.refuse("a door is for a vehicle that is parked, with aside, and stays there");
    const Side to_the_road = city_.network.kerb_side() < 0 ? Side::left : Side::right;
    const float hand = keys.choice("side", side_names).value_or(to_the_road) == Side::left ? 1 : -1;
    const Look look = prop_named("door", vehicle.look.paint);
    const Pose& body = vehicle.own_path->end();
    const VehicleModel& model = vehicle.look.vehicle();
    const glm::vec2 hinge = body.forward() * 0.2f * model.length +
                            left_of(body.forward()) * hand * (model.width / 2 - 0.24f);
    const auto pose_at = [&](int degrees) {
        const Pose swung{{}, body.heading - hand * glm::radians(static_cast<float>(degrees))};
        return Pose{
            body.position + glm::vec3(hinge - swung.forward() * look.vehicle().length / 2.0f, 0),
            swung.heading + (hand < 0 ? std::numbers::pi_v<float> : 0)};
    };
    FixedPath path(pose_at(0));
    for (int degrees = 5; degrees <= widest; degrees += 5) path.add(pose_at(degrees));
    Actor read{keys.text("name").value_or("door"), look, {}};
    read_hazard(keys,
                read.actions.emplace_back(Actor::Action{
                    .when = when(keys, true), .speed = swinging, .goes_until = path.length()}));
    if (const std::optional<float> seconds = keys.number("seconds", 1.0f, longest_time)) {
        for (int degrees = widest - 5; degrees >= 0; degrees -= 5) path.add(pose_at(degrees));
        read.actions.push_back(
            {.when = {.after = seconds, .line = keys.line()}, .goes_until = path.length()});
    }
    read.own_path = std::move(path);
    read.line = vehicle.line;
    return read;
}

/// A sign, a taper of cones, a barrier across the lane, and cones along its outer edge.
void ScriptReader::add_road_works(const Keys& keys, std::vector<Actor>& actors) const {
    constexpr float spacing = 2.5f;  // metres, as are the next two
    constexpr float taper = 7.5f;
    constexpr float warning = 30;
    keys.allow_only({"name", "enabled", "place", "toward", "length", "hazard"});
    const LanePlace place = lane_place(keys);
    const Lane& lane = city_.network.lane(place.lane);
    const float start = to_metres(place.offset);
    const float length = keys.number("length", spacing, 200.0f).value_or(10);
    if (start < taper || start + length > lane.metres())
        keys.expect("place", "clear of the junctions, with all the length of the works");
    const float half_lane = city_.network.road(lane.road).lane_width / 2;
    const std::string name = keys.text("name").value_or("road works");
    const auto put = [&](std::string_view model, float along, float aside) -> Actor& {
        return actors.emplace_back(
            Actor{.name = name,
                  .look = prop_named(model),
                  .place = place,
                  .own_path = FixedPath(beside_lane(city_, place.lane, start + along, aside)),
                  .line = keys.line()});
    };
    put("works-sign", -std::min(warning, start), half_lane + 0.7f);
    const float edge = half_lane - 0.5f;
    for (int i = 0; static_cast<float>(i) * spacing <= taper + length; ++i) {
        const float along = static_cast<float>(i) * spacing - taper;
        put("cone", along, edge * std::max(-2 * along / taper - 1, -1.0f));
    }
    put("barrier", length, 0.3f);
    put("barrier", 0.5f, 0.3f)
        .actions.push_back({.is_hazard = keys.flag("hazard").value_or(false)});
}

}  // namespace malecon
