#include "town_file.hpp"

#include <glm/trigonometric.hpp>
#include <malecon/engine/error.hpp>

#include "city/objects/roofs.hpp"
#include "import/map_kind.hpp"
#include "map_keys.hpp"
#include "style/dressing.hpp"
#include "style/style_file.hpp"
#include "town_names.hpp"
#include "town_plan.hpp"

namespace malecon {
namespace {

constexpr int town_format = 1;
constexpr float farthest = widest_city;
constexpr float largest_object = 500;  // metres

struct ParsedTown {
    explicit ParsedTown(const TownFile& file)
        : table(parse_toml(file.text, file.path)), keys(file.path, table) {
        keys.check_format(town_format);
        keys.allow_only({"format",       "base",         "origin", "bbox",  "terrain",
                         "buildings",    "driving_side", "infill", "style", "road",
                         "junction",     "building",     "area",   "tree",  "prop",
                         "car",          "ground",       "object", "copy",  "changed_building",
                         "changed_road", "removed"});
    }

    toml::table table;
    Keys keys;
};

/// With x and y, and perhaps z.
glm::vec3 point_of(const Keys& keys, std::string_view key, std::span<const float> numbers,
                   bool has_height) {
    if (numbers.size() != 2 && !(has_height && numbers.size() == 3))
        keys.expect(key,
                    has_height ? "given as [x, y, z], in metres" : "given as [x, y], in metres");
    return {numbers[0], numbers[1], numbers.size() > 2 ? numbers[2] : 0};
}

glm::vec2 read_at(const Keys& keys, std::string_view key = "at") {
    return point_of(keys, key, keys.need(key, keys.numbers(key, -farthest, farthest)), false);
}

/// With no point twice in a row.
Line read_line(const Keys& keys, std::string_view key, std::size_t least, float within = farthest) {
    Line line;
    for (const std::vector<float>& row : keys.rows(key, -within, within))
        if (const glm::vec2 point = point_of(keys, key, row, false);
            line.empty() || glm::distance(point, line.back()) > 0.015f)
            line.push_back(point);
    keys.need(key, keys.has(key) ? std::optional(true) : std::nullopt);
    if (line.size() < least) keys.expect(key, fmt::format("{} different points at least", least));
    return line;
}

std::vector<Polygon> read_outline(const Keys& keys, float within = farthest) {
    std::vector<Polygon> pieces =
        Region(Polygon{{read_line(keys, "outline", 3, within)}}).polygons();
    if (pieces.empty()) keys.expect("outline", "round some ground");
    return pieces;
}

float read_heading(const Keys& keys, std::string_view key = "heading") {
    return glm::radians(keys.number(key, -360.0f, 360.0f).value_or(0));
}

std::optional<Colour> read_paint(const Keys& keys, std::string_view key = "colour") {
    if (!keys.has(key)) return std::nullopt;
    return read_colour(keys, key, *keys.text(key));
}

Town::Traits read_traits(const Keys& keys) {
    Town::Traits traits{.name = keys.text("name"),
                        .lane_width = keys.number("lane_width", 2.0f, 8.0f),
                        .road_class = keys.choice("class", road_class_names),
                        .paving = keys.choice("paving", paving_names),
                        .is_rural = keys.flag("rural")};
    if (const std::optional<float> speed = keys.number("speed", 5.0f, 160.0f))
        traits.speed_limit = *speed * kilometres_per_hour;
    if (const std::optional<std::vector<float>> lanes = keys.numbers("lanes", 0, 8)) {
        if (lanes->size() == 2) traits.lanes = glm::vec2(lanes->front(), lanes->back());
        if (!traits.lanes || glm::vec2(*traits.lanes) != glm::vec2(lanes->front(), lanes->back()) ||
            traits.lanes == glm::ivec2(0))
            keys.expect("lanes", "[forward, backward], in whole numbers that are not both 0");
    }
    return traits;
}

Town::Street read_street(const Keys& keys, bool has_base) {
    keys.allow_only({"name", "points", "lanes", "speed", "class", "lane_width", "paving", "rural",
                     "curved", "roundabout", "structure", "leads_on"});
    return {read_line(keys, "points", 2),
            read_traits(keys),
            keys.flag("curved").value_or(false),
            keys.flag("roundabout").value_or(false),
            keys.choice("structure", structure_names).value_or(Structure::none),
            keys.flag("leads_on").value_or(!has_base)};
}

Town::Crossroads read_crossroads(const Keys& keys) {
    keys.allow_only({"at", "lights", "greens", "first_green", "priority", "sign", "bans"});
    Town::Crossroads read{read_at(keys), keys.flag("lights"),
                          keys.numbers("greens", 3, 120).value_or(std::vector<float>()),
                          keys.number("first_green", 0.0f, 600.0f).value_or(0)};
    for (const float degrees : keys.numbers("priority", -360, 360).value_or(std::vector<float>()))
        read.priority.push_back(glm::radians(degrees));
    read.sign = keys.choice("sign", sign_names).value_or(read.sign);
    for (const std::vector<float>& ban : keys.rows("bans", -360, 360)) {
        if (ban.size() != 2) keys.expect("bans", "pairs of headings, as [[from, to]]");
        read.bans.push_back(glm::radians(glm::vec2(ban[0], ban[1])));
    }
    return read;
}

Building read_building(const Keys& keys) {
    constexpr float pitch = 0.6f;
    keys.allow_only({"outline", "height", "kind", "colour", "masonry", "roof", "roof_colour"});
    const float height = keys.number("height", 0.5f, 1000.0f).value_or(10);
    const Mapped mapped{
        .colour = read_paint(keys),
        .masonry = keys.choice("masonry", masonry_names),
        .roof_shape = keys.choice("roof", roof_shape_names).value_or(RoofShape::flat),
        .roof_colour = read_paint(keys, "roof_colour")};
    Building building{
        .solids = {},
        .colour = mapped.colour.value_or(Colour::hex(0xe6dcc6)),
        .kind = keys.choice("kind", building_kind_names).value_or(BuildingKind::flats)};
    for (Polygon& piece : read_outline(keys)) {
        Solid& solid = building.solids.emplace_back(
            Solid{.footprint = std::move(piece), .top = height, .mapped = mapped});
        put_roof(solid, *mapped.roof_shape, pitch);
        solid.roof.colour = mapped.roof_colour;
        if (solid.roof.height > 300) keys.expect("outline", "narrower, for a roof of that shape");
    }
    return building;
}

Area read_area(const Keys& keys) {
    keys.allow_only({"outline", "cover"});
    return {std::ranges::max(read_outline(keys), {}, area_of),
            keys.choice("cover", cover_names).value_or(Cover::park)};
}

Tree read_tree(const Keys& keys) {
    keys.allow_only({"at", "height", "kind"});
    return {read_at(keys), keys.number("height", 1.0f, 40.0f).value_or(Tree().height),
            keys.choice("kind", tree_kind_names).value_or(Tree().kind), !keys.has("kind")};
}

Prop read_prop(const Keys& keys) {
    keys.allow_only({"kind", "points", "height"});
    Prop prop{keys.choice("kind", prop_kind_names).value_or(Prop::Kind::wall),
              read_line(keys, "points", 1), keys.number("height", 0.1f, tallest_prop).value_or(2)};
    if (prop.kind == Prop::Kind::bench || prop.kind == Prop::Kind::shelter) prop.line.resize(1);
    return prop;
}

Town::Parked read_parked(const Keys& keys) {
    keys.allow_only({"at", "heading", "model", "paint"});
    std::array<VehicleModel, parked_model_count> models{};
    std::copy_n(vehicle_models.begin(), models.size(), models.begin());
    const VehicleModel* model = keys.entry("model", models);
    return {{{read_at(keys), 0}, read_heading(keys)},
            {static_cast<std::uint8_t>(model != nullptr ? model - models.data() : 1),
             static_cast<std::uint8_t>(keys.number("paint", 0, 255).value_or(1))}};
}

Town::Stroke read_stroke(const Keys& keys) {
    keys.allow_only({"points", "radius", "raise", "smooth"});
    return {read_line(keys, "points", 1), keys.number("radius", 20.0f, 2000.0f).value_or(60),
            keys.number("raise", -200.0f, 200.0f).value_or(0), keys.flag("smooth").value_or(false)};
}

void read_mesh(const Keys& keys, Part& part) {
    for (const std::vector<float>& row : keys.rows("vertices", -largest_object, largest_object))
        part.vertices.push_back(point_of(keys, "vertices", row, true));
    for (const std::vector<float>& row :
         keys.rows("faces", 0, static_cast<float>(part.vertices.size()) - 1)) {
        if (row.size() < 3) keys.expect("faces", "lists of three vertices or more, counted from 0");
        part.faces.emplace_back(row.begin(), row.end());
    }
    if (part.faces.empty()) keys.refuse("a mesh should have vertices and faces");
}

Part read_part(const Keys& keys) {
    keys.allow_only({"shape", "at", "size", "heading", "sides", "outline", "colour", "colours",
                     "vertices", "faces"});
    Part part{.form = keys.choice("shape", part_form_names).value_or(Part::Form::box),
              .heading = read_heading(keys),
              .sides = keys.number("sides", 3, 64).value_or(Part().sides),
              .colour = read_paint(keys).value_or(Colour::hex(0xd9d4c8))};
    if (const auto at = keys.numbers("at", -largest_object, largest_object))
        part.at = point_of(keys, "at", *at, true);
    if (const auto size = keys.numbers("size", 0.01f, largest_object)) {
        if (size->size() != 3) keys.expect("size", "[length, width, height], in metres");
        part.size = point_of(keys, "size", *size, true);
    }
    if (part.form == Part::Form::extrusion)
        part.outline =
            std::ranges::max(read_outline(keys, largest_object), {}, area_of).rings.front();
    if (part.form == Part::Form::mesh) read_mesh(keys, part);
    for (const std::string& text : keys.texts("colours"))
        part.colours.push_back(read_colour(keys, "colours", text));
    return part;
}

void read_objects(const Keys& file, Town& town) {
    constexpr std::size_t most_faces = 500'000;
    const auto find = [&](const std::string& name) {
        return std::ranges::find(town.objects, name, &Town::Object::name);
    };
    for (const Keys& keys : file.tables("object")) {
        keys.allow_only({"name", "solid", "part"});
        Town::Object object{keys.need("name", keys.text("name")),
                            keys.flag("solid").value_or(true)};
        if (find(object.name) != town.objects.end())
            keys.expect("name", "one that no other object has");
        for (const Keys& part : keys.tables("part")) object.parts.push_back(read_part(part));
        town.objects.push_back(std::move(object));
    }
    std::size_t faces = 0;
    for (const Keys& keys : file.tables("copy")) {
        keys.allow_only({"object", "at", "heading", "scale"});
        const auto object = find(keys.need("object", keys.text("object")));
        if (object == town.objects.end())
            keys.expect("object", "the name of an [[object]] in this file");
        town.copies.push_back(
            {static_cast<std::size_t>(object - town.objects.begin()),
             {read_at(keys), read_heading(keys), keys.number("scale", 0.01f, 20.0f).value_or(1)}});
        for (const Part& part : object->parts)
            faces += std::max<std::size_t>(part.faces.size(), part.sides);
        if (faces > most_faces)
            keys.refuse(fmt::format("the copies may have {} faces in all", most_faces));
    }
}

Anchor read_anchor(const Keys& keys, MapThing kind) {
    return {kind, read_at(keys), keys.number("size", 0.0f, 1e12f).value_or(0),
            read_heading(keys, "along")};
}

Town::ChangedBuilding read_changed_building(const Keys& keys) {
    keys.allow_only({"at", "size", "move", "turn", "scale", "height", "colour"});
    const Anchor anchor = read_anchor(keys, MapThing::building);
    return {anchor,
            {anchor.at + (keys.has("move") ? read_at(keys, "move") : glm::vec2()),
             read_heading(keys, "turn"), keys.number("scale", 0.01f, 20.0f).value_or(1)},
            keys.number("height", 0.5f, 1000.0f),
            read_paint(keys)};
}

Town::ChangedRoad read_changed_road(const Keys& keys) {
    keys.allow_only(
        {"at", "along", "name", "lanes", "speed", "class", "lane_width", "paving", "rural"});
    return {read_anchor(keys, MapThing::road), read_traits(keys)};
}

Anchor read_removed(const Keys& keys) {
    keys.allow_only({"kind", "at", "size", "along"});
    return read_anchor(keys, keys.need("kind", keys.choice("kind", map_thing_names)));
}

}  // namespace

CityPlan TownBase::load() const {
    LoadOptions options = loading;
    options.has_infill = false;
    if (!name.empty()) return load_plan(name, options);
    if (!options.terrain.empty() || options.box || !options.buildings.empty())
        throw InputError(
            "A town with no base has no place on the earth, so it takes no terrain, bbox or "
            "buildings.");
    CityPlan plan;
    plan.roads.side = options.side.value_or(plan.roads.side);
    plan.has_parked_cars = options.has_parked_cars;
    return plan;
}

TownFile TownFile::read(const std::filesystem::path& path) {
    return {path, read_toml_text(path, most_megabytes)};
}

TownBase TownFile::base() const {
    const ParsedTown parsed(*this);
    const Keys& keys = parsed.keys;
    TownBase base{read_city_name(keys, "base", path).value_or(""), read_loading(keys, path)};
    if (is_a_town(base.name)) keys.expect("base", "a map or a built-in city, and not another town");
    if (const std::optional<Keys> origin = keys.table("origin")) {
        origin->allow_only({"lat", "lon"});
        base.loading.origin = {origin->need("lon", origin->number("lon", -180.0, 180.0)),
                               origin->need("lat", origin->number("lat", -90.0, 90.0))};
    }
    return base;
}

Town TownFile::town(const std::optional<std::string>& usual) const {
    const ParsedTown parsed(*this);
    const Keys& keys = parsed.keys;
    Town town;
    if (keys.has_table("style"))
        town.style = read_style(*keys.table("style"), usual);
    else if (const std::string name = read_style_name(keys, path); name != "auto" || usual)
        town.style = style_named(name != "auto" ? name : *usual);

    const auto read_all = [&](std::string_view key, auto& items, auto read_one) {
        for (const Keys& table : keys.tables(key)) items.push_back(read_one(table));
    };
    read_all("road", town.roads,
             [&](const Keys& road) { return read_street(road, keys.has("base")); });
    read_all("junction", town.junctions, read_crossroads);
    read_all("building", town.buildings, read_building);
    read_all("area", town.areas, read_area);
    read_all("tree", town.trees, read_tree);
    read_all("prop", town.props, read_prop);
    read_all("car", town.cars, read_parked);
    read_all("ground", town.ground, read_stroke);
    read_objects(keys, town);
    read_all("changed_building", town.changed_buildings, read_changed_building);
    read_all("changed_road", town.changed_roads, read_changed_road);
    read_all("removed", town.removed, read_removed);
    return town;
}

std::vector<std::filesystem::path> TownFile::files() const {
    const auto [name, loading] = base();
    std::vector<std::filesystem::path> named = files_of_map(name, loading);
    if (const ParsedTown parsed(*this); !parsed.keys.has_table("style"))
        if (const std::filesystem::path style = read_style_name(parsed.keys, path);
            style.has_extension())
            named.push_back(style);
    return named;
}

CityPlan load_city(const std::string& city, const LoadOptions& options, const std::string& style) {
    if (!is_a_town(city)) return load_in_style(city, options, style);
    const TownFile file = TownFile::read(city);
    TownBase base = file.base();
    base.loading = combined(base.loading, options);
    CityPlan plan = base.load();
    Town town = file.town(usual_style(base.name, plan));
    if (!style.empty() && style != "auto") town.style = style_named(style);
    plan.name = city;
    for (const Flaw& flaw : lay_out(town, base.loading.has_infill, plan))
        plan.warnings.push_back(fmt::format("[[{}]] number {}, at [{:.0f}, {:.0f}]: {}", flaw.list,
                                            flaw.index + 1, flaw.place.x, flaw.place.y,
                                            words_for(flaw.kind).first));
    return plan;
}

std::vector<std::filesystem::path> files_of_city(const std::string& city,
                                                 const LoadOptions& options) {
    std::vector<std::filesystem::path> files = files_of_map(city, options);
    if (is_a_town(city)) std::ranges::copy(TownFile::read(city).files(), std::back_inserter(files));
    return files;
}

}  // namespace malecon
