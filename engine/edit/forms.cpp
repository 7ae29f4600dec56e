#include "forms.hpp"

#include <fmt/format.h>
#include <malecon/session/options.hpp>

#include "scenario/setting_names.hpp"
#include "style/style_file.hpp"
#include "vehicle/car_spec.hpp"

namespace malecon {
namespace {

using Key = Form::Key;
using Kind = Form::Kind;

Key flag(std::string_view name, bool usual = false) {
    return {name, Kind::flag, usual ? "true" : "false"};
}
Key number(std::string_view name, double usual, float least, float most, Kind kind = Kind::number) {
    return {name, kind, fmt::format("{}", usual), least, most};
}
Key whole(std::string_view name, double usual, float least, float most) {
    return number(name, usual, least, most, Kind::whole);
}
Key text(std::string_view name, Kind kind = Kind::text) { return {name, kind, R"("")"}; }
Key colour(std::string_view name) { return {name, Kind::colour, R"("#d9d4c8")"}; }
Key colours(std::string_view name) { return {name, Kind::colours, "[]"}; }
Key place(std::string_view name) { return {name, Kind::place, R"({"x": 0, "y": 0})"}; }
Key places(std::string_view name) { return {name, Kind::places, "[]"}; }
Key kept(std::string_view name) { return {name, Kind::kept}; }
Key table(std::string_view name, const Form& form, Kind kind = Kind::record,
          const char* usual = "{}") {
    return {.name = name, .kind = kind, .usual = usual, .form = &form};
}
Key tables(std::string_view name, const Form& form) {
    return table(name, form, Kind::sections, "[]");
}

Key one_of(std::string_view name, std::vector<std::string> words, std::size_t usual = 0) {
    return {name, Kind::choice, Value(words.at(usual)).dump(), 0, 0, std::move(words)};
}
template <class Entries>
Key choice(std::string_view name, const Entries& entries, std::size_t usual = 0) {
    std::vector<std::string> words;
    for (const auto& entry : entries) words.emplace_back(entry.name);
    return one_of(name, std::move(words), usual);
}
template <class Entries>
Key choices(std::string_view name, const Entries& entries) {
    Key key = choice(name, entries);
    key.kind = Kind::choices;
    key.usual = "[" + key.usual + "]";
    return key;
}

Form joined(std::vector<Key> first, const Form& rest) {
    first.insert(first.end(), rest.keys.begin(), rest.keys.end());
    return {std::move(first)};
}

const Form& form_of_maps() {
    static const Form box{{number("west", 0, -180, 180), number("south", 0, -90, 90),
                           number("east", 0, -180, 180), number("north", 0, -90, 90)}};
    static const Form map{
        {table("bbox", box, Kind::record, R"({"west": 0, "south": 0, "east": 0, "north": 0})"),
         {"terrain", Kind::free, "[]"},
         text("buildings"),
         choice("driving_side", driving_side_names),
         flag("infill")}};
    return map;
}

const Form& form_of_styles() {
    static const Form design{{choices("kinds", building_kind_names),
                              colours("walls"),
                              colours("trims"),
                              colours("joinery"),
                              colours("roof_colours"),
                              choice("masonry", masonry_names),
                              choice("windows", windows_names, 1),
                              choice("ground_floor", ground_floor_names, 1),
                              choices("ornaments", ornament_names),
                              number("bay", 3.1, 2, 12),
                              number("storey", 3.5, 2.5f, 20),
                              {"storeys", Kind::numbers, "[3, 4, 5]", 1, 60},
                              choices("roofs", roof_shape_names),
                              number("pitch", 31, 5, 70),
                              choice("rooftop", rooftop_names)}};
    static const Form land{{colour("soil"), colour("grass"), colour("water"), colours("leaves"),
                            choices("trees", tree_kind_names)}};
    static const Form streets{{colour("asphalt"), colour("pavement"), colour("kerb"),
                               colour("centre_line"), number("dash", 3, 0.5f, 5),
                               number("gap", 6, 0.5f, 9), choice("crossing", crossing_names),
                               colour("kerb_lines"), colour("kerb_stripes")}};
    static const Form signs{{choice("lamp", lamp_names), colour("posts"), colour("signals"),
                             colour("give_way"), colour("street_names"), colours("shops"),
                             number("awnings", 0.3, 0, 1)}};
    static const Form paints{{colours("cars"), colours("buses"), colours("taxis")}};
    static const Form light{{colour("sunlight"), colour("skylight"), colour("zenith"),
                             colour("horizon"), colour("glow"), number("haze", 1, 0.1f, 5)}};
    static const Form sky = [] {
        Form times;
        for (const std::string_view time : sky_names)
            times.keys.push_back(table(time, light, Kind::section));
        return times;
    }();
    static const Form style{{kept("format"), one_of("base", built_in_styles()), kept("places"),
                             table("sky", sky, Kind::section), table("land", land, Kind::section),
                             table("streets", streets, Kind::section),
                             table("signs", signs, Kind::section),
                             table("paints", paints, Kind::section), tables("building", design)}};
    return style;
}

const Form& form_of_towns() {
    const Key at{"at", Kind::point, "[0, 0]"};
    const Key points{"points", Kind::points, "[]"};
    const Key outline{"outline", Kind::points, "[]"};
    const Key heading = number("heading", 0, -180, 180);
    const Key scale = number("scale", 1, 0.01f, 20);
    const Key height = number("height", 10, 0.5f, 1000);
    static const Form traits{{text("name"),
                              {"lanes", Kind::numbers, "[1, 1]", 0, 8},
                              number("speed", 50, 5, 160),
                              choice("class", road_class_names),
                              number("lane_width", 3.2, 2, 8),
                              choice("paving", paving_names),
                              flag("rural")}};
    static const Form road =
        joined(traits.keys, {{flag("curved"), choice("structure", structure_names),
                              flag("roundabout"), flag("leads_on"), points}});
    static const Form junction{{at,
                                flag("lights"),
                                {"greens", Kind::numbers, "[20, 20]", 3, 120},
                                number("first_green", 0, 0, 600),
                                choice("sign", sign_names),
                                kept("priority"),
                                kept("bans")}};
    static const Form building{{height, choice("kind", building_kind_names), colour("colour"),
                                choice("masonry", masonry_names), choice("roof", roof_shape_names),
                                colour("roof_colour"), outline}};
    static const Form area{{choice("cover", cover_names), outline}};
    static const Form tree{{at, number("height", 8, 1, 40), choice("kind", tree_kind_names)}};
    static const Form prop{
        {choice("kind", prop_kind_names), number("height", 2, 0.1f, tallest_prop), points}};
    static const Form car{{at, heading,
                           choice("model", std::span(vehicle_models).first(parked_model_count), 1),
                           whole("paint", 1, 0, 255)}};
    static const Form stroke{
        {number("radius", 60, 20, 2000), number("raise", 0, -200, 200), flag("smooth"), points}};
    static const Form part{{choice("shape", std::span(part_form_names).first(3)),
                            {"at", Kind::point, "[0, 0, 0]"},
                            {"size", Kind::numbers, "[1, 1, 1]", 0.01f, 500},
                            heading,
                            whole("sides", 12, 3, 64),
                            colour("colour"),
                            colours("colours"),
                            outline,
                            {"vertices", Kind::points, "[]"},
                            kept("faces")}};
    static const Form object{{text("name"), flag("solid", true), tables("part", part)}};
    static const Form copy{{kept("object"), at, heading, scale}};
    static const Form changed_building{
        {kept("at"),
         kept("size"),
         {"move", Kind::numbers, "[0, 0]", -widest_city, widest_city},
         number("turn", 0, -180, 180),
         scale,
         height,
         colour("colour")}};
    static const Form changed_road = joined({kept("at"), kept("along")}, traits);
    static const Form removed{{kept("kind"), kept("at"), kept("size"), kept("along")}};
    static const Form town =
        joined(joined({kept("format"), text("base"), kept("origin")}, form_of_maps()).keys,
               {{table("style", form_of_styles(), Kind::section), tables("road", road),
                 tables("junction", junction), tables("building", building), tables("area", area),
                 tables("tree", tree), tables("prop", prop), tables("car", car),
                 tables("ground", stroke), tables("object", object), tables("copy", copy),
                 tables("changed_building", changed_building), tables("changed_road", changed_road),
                 tables("removed", removed)}});
    return town;
}

const Form& form_of_scenarios() {
    constexpr float longest = 86'400;  // seconds
    const Key speed = number("speed", 0, 0, 160);
    const Key enabled = flag("enabled", true);
    const Key hour = number("hour", default_hour, 0, 24);
    const Key range = number("range", 600, 10, longest_range);
    const Key cars = whole("cars", 0, 0, largest_fleet);
    const Key side = one_of("side", {"left", "right"});
    static const Form trigger{{number("time", 0, 0, longest), number("after", 0, 0, longest),
                               place("place"), number("distance", 10, 0, widest_city),
                               number("arrival", 4, 0, longest), text("who")}};
    static const Form reveal{{number("seconds", 2, 0.1f, 30), place("before")}};
    const Key when = table("when", trigger);
    const Key revealed =
        table("reveal", reveal, Kind::record, R"({"seconds": 2, "before": {"x": 0, "y": 0}})");
    static const Form action{{enabled, when, places("path"), places("line"), flag("pull_out"),
                              speed, number("brake", 3, 0.1f, 10),
                              one_of("change_lane", side.choices), flag("ignore_lights"),
                              flag("hazard"), revealed}};
    static const Form door{{text("name"), enabled, side, when, number("seconds", 5, 1, longest),
                            flag("hazard"), revealed}};
    const auto actor = [&](auto models) {
        return Form{{text("name"), enabled, choice("model", models), whole("paint", 1, 0, 255),
                     place("place"), place("toward"), number("aside", 0, -25, 25), speed,
                     table("enter", trigger), table("door", door, Kind::section),
                     tables("action", action)}};
    };
    static const Form vehicle = actor(vehicle_models);
    static const Form person = actor(person_models);
    static const Form cyclist = actor(std::array{person_models.back()});
    static const Form prop = actor(prop_models);
    static const Form works{{text("name"), enabled, place("place"), place("toward"),
                             number("length", 10, 2.5f, 200), flag("hazard")}};
    static const Form light{
        {place("place"), place("toward"), one_of("shows", {"green", "amber", "red", "cycle"})}};
    static const Form cue{
        {flag("independent"), enabled, when, text("caption", Kind::words),
         text("prompt", Kind::words), text("sound"), text("marker"), text("hazard"),
         number("take_over", 5, 0, 60),
         table("light", light, Kind::record, R"({"place": {"x": 0, "y": 0}, "shows": "red"})"),
         choice("weather", weather_names), hour, range, number("seconds", 4, 1, longest),
         flag("xray"), choice("algorithm", algorithm_names), choice("culling", culling_names),
         cars}};
    static const Form settings{
        {cars, whole("people", 0, 0, largest_fleet), choice("algorithm", algorithm_names),
         choice("drivers", drivers_names), choice("culling", culling_names),
         flag("car_occlusion", true), choice("pvs", pvs_method_names), whole("cor", 3, 0, 100),
         number("relocation_interval", 1.5, 0.1f, 3600),
         number("density", RelocationSettings().density, 0, highest_density)}};
    static const Form start{{place("place"), place("toward"), speed}};
    static const Form junction{{place("place"), number("activity", 1, 0, 20)}};
    static const Form camera{{number("time", 0, 0, longest), place("eye"), place("target")}};
    static const Form scenario =
        joined(joined({whole("format", 1, 1, 1),
                       text("title", Kind::words),
                       kept("city"),
                       hour,
                       choice("weather", weather_names),
                       range,
                       choice("view", camera_names),
                       flag("mirrors"),
                       flag("autopilot"),
                       flag("drt"),
                       number("pace", 40, 5, 160),
                       number("time_limit", 600, 1, longest),
                       {"seed", Kind::free, "1"},
                       one_of("car", built_in_cars()),
                       choice("roads", road_state_names),
                       flag("parked_cars"),
                       text("style")},
                      form_of_maps())
                   .keys,
               {{places("route"),
                 table("destination", trigger, Kind::record, R"({"place": {"x": 0, "y": 0}})"),
                 {"parameters", Kind::free, "{}"},
                 table("settings", settings, Kind::section),
                 table("start", start, Kind::section, R"({"place": {"x": 0, "y": 0}})"),
                 tables("junction", junction),
                 tables("camera", camera),
                 tables("cue", cue),
                 tables("vehicle", vehicle),
                 tables("person", person),
                 tables("cyclist", cyclist),
                 tables("prop", prop),
                 tables("works", works)}});
    return scenario;
}

}  // namespace

const Form::Key* Form::key(std::string_view name) const {
    const auto found = std::ranges::find(keys, name, &Key::name);
    return found == keys.end() ? nullptr : &*found;
}

const Form& form_of_documents() {
    static const Form document{{table("town", form_of_towns(), Kind::section),
                                table("scenario", form_of_scenarios(), Kind::section)}};
    return document;
}

const Form* form_at(const std::string& path) {
    if (path.empty()) return &form_of_documents();
    const Form* outer = form_at(parent_of(path));
    const std::string last = last_of(path);
    if (outer == nullptr || std::isdigit(static_cast<unsigned char>(last.front())) != 0)
        return outer;
    return outer->key(last) != nullptr ? outer->key(last)->form : nullptr;
}

const Value* find(const Value& document, const std::string& path) {
    const Value::json_pointer pointer(path);
    return document.contains(pointer) ? &document.at(pointer) : nullptr;
}

Value& reach(Value& document, const std::string& path) {
    return document[Value::json_pointer(path)];
}

std::string parent_of(const std::string& path) { return path.substr(0, path.rfind('/')); }
std::string last_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::string outermost_item_of(const std::string& path) {
    return path.substr(0, path.find('/', path.find_first_of("0123456789")));
}

bool is_within(const std::string& path, const std::string& whole) {
    return path.starts_with(whole) && (path.size() == whole.size() || path[whole.size()] == '/');
}

}  // namespace malecon
