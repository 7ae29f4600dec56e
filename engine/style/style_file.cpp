#include "style_file.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <malecon/engine/error.hpp>

#include <charconv>
#include <map>

#include "base/toml_file.hpp"
#include "style_names.hpp"

namespace malecon {
namespace {

constexpr int style_format = 1;
/// What the others have in common. It is no region's own.
constexpr std::string_view common_style = "common";

/// The text of each file in assets/styles.
const std::map<std::string_view, std::string_view>& style_texts() {
    static const std::map<std::string_view, std::string_view> texts{
#include "styles_toml.inc"
    };
    return texts;
}

/// Sets a member from a key of its table, if that is there.
class Reading {
public:
    explicit Reading(Keys keys) : keys_(std::move(keys)) {}

    void colours(std::string_view key, std::vector<Colour>& colours) const {
        if (!keys_.has(key)) return;
        colours.clear();
        for (const std::string& text : keys_.texts(key))
            colours.push_back(read_colour(keys_, key, text));
        if (colours.empty()) keys_.expect(key, "one colour at least");
    }
    void colour(std::string_view key, Colour& colour) const {
        if (const std::optional<std::string> text = keys_.text(key))
            colour = read_colour(keys_, key, *text);
    }
    void colour(std::string_view key, std::optional<Colour>& colour) const {
        if (const std::optional<std::string> text = keys_.text(key))
            colour = text == "none" ? std::nullopt : std::optional(read_colour(keys_, key, *text));
    }
    void number(std::string_view key, float& number, float least, float most) const {
        number = keys_.number(key, least, most).value_or(number);
    }
    template <class Value, class Words>
    void choice(std::string_view key, Value& value, const Words& names) const {
        value = keys_.choice(key, names).value_or(value);
    }
    template <class Value, class Words>
    void choices(std::string_view key, std::vector<Value>& values, const Words& names) const {
        values = keys_.choices(key, names).value_or(values);
        if (values.empty()) keys_.expect(key, "one choice at least");
    }

private:
    Keys keys_;
};

Design read_design(const Keys& keys) {
    const Reading read(keys.allow_only({"kinds", "masonry", "windows", "ground_floor", "ornaments",
                                        "bay", "storey", "storeys", "walls", "trims", "joinery",
                                        "roofs", "roof_colours", "pitch", "rooftop"}));
    Design design{.kinds = keys.need("kinds", keys.choices("kinds", building_kind_names))};
    if (design.kinds.empty()) keys.expect("kinds", "one choice at least");
    read.choice("masonry", design.masonry, masonry_names);
    read.choice("windows", design.windows, windows_names);
    read.choice("ground_floor", design.ground_floor, ground_floor_names);
    design.ornaments = keys.choices("ornaments", ornament_names).value_or(design.ornaments);
    read.number("bay", design.bay, 2, 12);
    read.number("storey", design.storey, 2.5f, 20);
    design.storeys = keys.numbers("storeys", 1, 60).value_or(design.storeys);
    if (design.storeys.empty()) keys.expect("storeys", "one number at least");
    read.colours("walls", design.walls);
    read.colours("trims", design.trims);
    read.colours("joinery", design.joinery);
    read.choices("roofs", design.roofs, roof_shape_names);
    read.colours("roof_colours", design.roof_colours);
    if (const std::optional<float> degrees = keys.number("pitch", 5.0f, 70.0f))
        design.pitch = std::tan(glm::radians(*degrees));
    read.choice("rooftop", design.rooftop, rooftop_names);
    return design;
}

/// The base's designs are kept for the kinds of building that none of the file's own is for.
void read_designs(const Keys& keys, std::vector<Design>& designs) {
    constexpr std::size_t most_own = 24;
    const std::vector<Keys> tables = keys.tables("building");
    if (tables.size() > most_own)
        keys.expect("building", fmt::format("{} tables at most", most_own));
    std::vector<Design> own;
    for (const Keys& table : tables) own.push_back(read_design(table));
    for (Design& inherited : designs)
        for (const Design& design : own)
            for (const BuildingKind kind : design.kinds) std::erase(inherited.kinds, kind);
    std::erase_if(designs, [](const Design& design) { return design.kinds.empty(); });
    designs.insert(designs.begin(), own.begin(), own.end());
}

void read_land(const Keys& keys, Style::Land& land) {
    const Reading read(keys.allow_only({"soil", "grass", "water", "trees", "leaves"}));
    read.colour("soil", land.soil);
    read.colour("grass", land.grass);
    read.colour("water", land.water);
    read.choices("trees", land.trees, tree_kind_names);
    read.colours("leaves", land.leaves);
}

void read_streets(const Keys& keys, Style::Streets& streets) {
    const Reading read(keys.allow_only({"asphalt", "pavement", "kerb", "centre_line", "dash", "gap",
                                        "crossing", "kerb_lines", "kerb_stripes"}));
    read.colour("asphalt", streets.asphalt);
    read.colour("pavement", streets.pavement);
    read.colour("kerb", streets.kerb);
    read.colour("centre_line", streets.centre_line);
    read.number("dash", streets.dash, 0.5f, 5);
    read.number("gap", streets.gap, 0.5f, 9);
    read.choice("crossing", streets.crossing, crossing_names);
    read.colour("kerb_lines", streets.kerb_lines);
    read.colour("kerb_stripes", streets.kerb_stripes);
}

void read_signs(const Keys& keys, Style::Signs& signs) {
    const Reading read(keys.allow_only(
        {"lamp", "posts", "signals", "give_way", "street_names", "shops", "awnings"}));
    read.choice("lamp", signs.lamp, lamp_names);
    read.colour("posts", signs.posts);
    read.colour("signals", signs.signals);
    read.colour("give_way", signs.give_way);
    read.colour("street_names", signs.street_names);
    read.colours("shops", signs.shops);
    read.number("awnings", signs.awnings, 0, 1);
}

void read_paints(const Keys& keys, Style::Paints& paints) {
    const Reading read(keys.allow_only({"cars", "buses", "taxis"}));
    read.colours("cars", paints.cars);
    read.colours("buses", paints.buses);
    read.colours("taxis", paints.taxis);
}

void read_sky(const Keys& keys, Sky& sky) {
    keys.allow_only({"night", "dusk", "sunset", "evening", "afternoon", "noon"});
    for (std::size_t i = 0; i < sky.size(); ++i) {
        const std::optional<Keys> time = keys.table(sky_names.at(i));
        if (!time) continue;
        const Reading read(
            time->allow_only({"sunlight", "skylight", "zenith", "horizon", "glow", "haze"}));
        read.colour("sunlight", sky[i].sunlight);
        read.colour("skylight", sky[i].skylight);
        read.colour("zenith", sky[i].zenith);
        read.colour("horizon", sky[i].horizon);
        read.colour("glow", sky[i].glow);
        read.number("haze", sky[i].haze, 0.1f, 5);
    }
}

Style changed(Style style, const Keys& keys) {
    keys.check_format(style_format);
    keys.allow_only(
        {"format", "base", "places", "building", "land", "streets", "signs", "paints", "sky"});
    read_designs(keys, style.designs);
    if (const std::optional<Keys> land = keys.table("land")) read_land(*land, style.land);
    if (const std::optional<Keys> streets = keys.table("streets"))
        read_streets(*streets, style.streets);
    if (const std::optional<Keys> signs = keys.table("signs")) read_signs(*signs, style.signs);
    if (const std::optional<Keys> paints = keys.table("paints")) read_paints(*paints, style.paints);
    if (const std::optional<Keys> sky = keys.table("sky")) read_sky(*sky, style.sky);
    return style;
}

Style style_in(std::string_view text, const std::filesystem::path& path, bool has_base) {
    const toml::table table = parse_toml(text, path);
    const Keys keys(path, table);
    Style style = has_base ? read_style(keys, std::nullopt) : changed({}, keys);
    style.name = path.stem().string();
    return style;
}

}  // namespace

Colour read_colour(const Keys& keys, std::string_view key, std::string_view text) {
    std::uint32_t rgb = 0;
    if (text.size() != 7 || text.front() != '#' ||
        std::from_chars(text.begin() + 1, text.end(), rgb, 16).ptr != text.end())
        keys.expect(key, R"(in the form "#rrggbb")");
    return Colour::hex(rgb);
}

Style read_style(const Keys& keys, const std::optional<std::string>& usual_base) {
    keys.check_format(style_format);
    const std::string base =
        keys.text("base").value_or(usual_base.value_or(std::string(common_style)));
    if (!style_texts().contains(base))
        keys.expect("base", fmt::format("one of {}", fmt::join(built_in_styles(), ", ")));
    return changed(style_named(base), keys);
}

std::vector<std::string> built_in_styles() {
    std::vector<std::string> names;
    for (const auto& [name, text] : style_texts())
        if (name != common_style) names.emplace_back(name);
    return names;
}

Style style_named(const std::string& name_or_path) {
    if (const auto known = style_texts().find(name_or_path); known != style_texts().end())
        return style_in(known->second, name_or_path + ".toml", known->first != common_style);
    if (std::error_code unheeded; !std::filesystem::exists(name_or_path, unheeded))
        throw InputError(
            fmt::format("{} is not a style. Give the path of a style's file, or one of {}.",
                        name_or_path, fmt::join(built_in_styles(), ", ")));
    return style_in(read_toml_text(name_or_path), name_or_path, true);
}

/// Of the boxes that hold the place, the smallest counts; and if none does, the nearest.
std::string style_at(glm::dvec2 degrees) {
    std::tuple<double, double, std::string> best{std::numeric_limits<double>::max(), 0, ""};
    for (const std::string& name : built_in_styles()) {
        const std::filesystem::path path = name + ".toml";
        const toml::table table = parse_toml(style_texts().at(name), path);
        for (const Keys& place : Keys(path, table).tables("places")) {
            const std::vector<float> box = place.need("box", place.numbers("box", -180, 180));
            const glm::dvec2 least(box.at(0), box.at(1));
            const glm::dvec2 most(box.at(2), box.at(3));
            best = std::min(best, {glm::distance(glm::clamp(degrees, least, most), degrees),
                                   (most - least).x * (most - least).y, name});
        }
    }
    return std::get<std::string>(best);
}

}  // namespace malecon
