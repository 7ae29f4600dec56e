#include "palette.hpp"

#include <glm/trigonometric.hpp>

#include "edits.hpp"
#include "style/style_names.hpp"

namespace malecon {
namespace {

Value texts_of(const std::vector<Colour>& colours) {
    Value texts = Value::array();
    for (const Colour colour : colours) texts.push_back(text_of(colour));
    return texts;
}

template <class Table, class Choice>
Value names_in(const Table& names, const std::vector<Choice>& choices) {
    Value words = Value::array();
    for (const Choice choice : choices) words.push_back(name_in(names, choice));
    return words;
}

Value design_table_of(const Design& design) {
    return {{"kinds", names_in(building_kind_names, design.kinds)},
            {"walls", texts_of(design.walls)},
            {"trims", texts_of(design.trims)},
            {"joinery", texts_of(design.joinery)},
            {"roof_colours", texts_of(design.roof_colours)},
            {"masonry", name_in(masonry_names, design.masonry)},
            {"windows", name_in(windows_names, design.windows)},
            {"ground_floor", name_in(ground_floor_names, design.ground_floor)},
            {"ornaments", names_in(ornament_names, design.ornaments)},
            {"bay", rounded(design.bay)},
            {"storey", rounded(design.storey)},
            {"storeys", design.storeys},
            {"roofs", names_in(roof_shape_names, design.roofs)},
            {"pitch", rounded(glm::degrees(std::atan(design.pitch)))},
            {"rooftop", name_in(rooftop_names, design.rooftop)}};
}

}  // namespace

Value table_of(const Style& style) {
    const auto& [name, designs, land, streets, signs, paints, sky] = style;
    const auto if_any = [](std::optional<Colour> colour) {
        return colour ? text_of(*colour) : "none";
    };
    Value table{{"land",
                 {{"soil", text_of(land.soil)},
                  {"grass", text_of(land.grass)},
                  {"water", text_of(land.water)},
                  {"leaves", texts_of(land.leaves)},
                  {"trees", names_in(tree_kind_names, land.trees)}}},
                {"streets",
                 {{"asphalt", text_of(streets.asphalt)},
                  {"pavement", text_of(streets.pavement)},
                  {"kerb", text_of(streets.kerb)},
                  {"centre_line", text_of(streets.centre_line)},
                  {"dash", rounded(streets.dash)},
                  {"gap", rounded(streets.gap)},
                  {"crossing", name_in(crossing_names, streets.crossing)},
                  {"kerb_lines", if_any(streets.kerb_lines)},
                  {"kerb_stripes", if_any(streets.kerb_stripes)}}},
                {"signs",
                 {{"lamp", name_in(lamp_names, signs.lamp)},
                  {"posts", text_of(signs.posts)},
                  {"signals", text_of(signs.signals)},
                  {"give_way", text_of(signs.give_way)},
                  {"street_names", text_of(signs.street_names)},
                  {"shops", texts_of(signs.shops)},
                  {"awnings", rounded(signs.awnings)}}},
                {"paints",
                 {{"cars", texts_of(paints.cars)},
                  {"buses", texts_of(paints.buses)},
                  {"taxis", texts_of(paints.taxis)}}}};
    for (std::size_t i = 0; i < sky.size(); ++i)
        table["sky"][std::string(sky_names.at(i))] = {
            {"sunlight", text_of(sky[i].sunlight)}, {"skylight", text_of(sky[i].skylight)},
            {"zenith", text_of(sky[i].zenith)},     {"horizon", text_of(sky[i].horizon)},
            {"glow", text_of(sky[i].glow)},         {"haze", rounded(sky[i].haze)}};
    for (const Design& design : designs) table["building"].push_back(design_table_of(design));
    return table;
}

}  // namespace malecon
