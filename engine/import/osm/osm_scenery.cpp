#include "osm_scenery.hpp"

#include <malecon/traffic/random.hpp>

#include <algorithm>

#include "osm_values.hpp"
#include "osm_walking.hpp"

namespace malecon {
namespace {

std::optional<TreeKind> tree_kind_of(const Tags& tags) {
    const std::string_view species = tags[tags.has("genus") ? "genus" : "species"];
    const std::string_view genus = species.substr(0, species.find(' '));
    for (const std::string_view palm :
         {"Phoenix", "Washingtonia", "Cocos", "Roystonea", "Trachycarpus"})
        if (genus == palm || tags["leaf_type"] == "palm") return TreeKind::palm;
    if (genus == "Betula") return TreeKind::birch;
    if (genus == "Cupressus") return TreeKind::cypress;
    if (tags["leaf_type"] == "needleleaved") return TreeKind::pine;
    return !genus.empty() || tags["leaf_type"] == "broadleaved" ? std::optional(TreeKind::broadleaf)
                                                                : std::nullopt;
}

Tree tree_at(glm::vec2 place, const Tags& tags, Random random) {
    constexpr float lowest = 7;  // metres, at which a crown clears the cars
    constexpr float highest = 25;
    const float height = parse_length(tags["height"]).value_or(random.between(7.5f, 11));
    const std::optional<TreeKind> kind = tree_kind_of(tags);
    return {place, std::clamp(height, lowest, highest), kind.value_or(TreeKind::broadleaf), !kind};
}

void add_tree_row(const Line& line, const Tags& tags, CityPlan& plan) {
    constexpr float spacing = 10;  // metres
    constexpr float longest = 5000;
    float next = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const float length = glm::distance(line[i - 1], line[i]);
        if (length > longest) continue;
        while (next < length) {
            plan.trees.push_back(tree_at(glm::mix(line[i - 1], line[i], next / length), tags,
                                         Random(plan.trees.size())));
            next += spacing;
        }
        next -= length;
    }
}

/// With its usual height, and no line yet.
std::optional<Prop> prop_along(const Tags& tags) {
    using enum Prop::Kind;
    if (tags["barrier"] == "wall") return Prop{wall, {}, 1.9f};
    if (tags["barrier"] == "city_wall") return Prop{wall, {}, 5};
    if (tags.is_any("barrier", {"retaining_wall", "jersey_barrier"})) return Prop{wall, {}, 1};
    if (tags["barrier"] == "fence") return Prop{fence, {}, 1.4f};
    if (tags["barrier"] == "hedge") return Prop{hedge, {}, 1.4f};
    if (tags["barrier"] == "guard_rail") return Prop{guard_rail, {}, 0.8f};
    if (tags["railway"] == "tram") return Prop{tramway};
    if (tags.is_any("railway",
                    {"rail", "light_rail", "narrow_gauge", "subway", "funicular", "preserved"}))
        return Prop{railway};
    return std::nullopt;
}

std::optional<Prop::Kind> seat_of(const Tags& tags) {
    if (tags["amenity"] == "bench") return Prop::Kind::bench;
    if (tags["amenity"] == "shelter" || tags["shelter"] == "yes") return Prop::Kind::shelter;
    return std::nullopt;
}

bool has_shop_front(const Tags& tags) {
    return (attraction_of(tags) == Attraction::Kind::shop || tags["amenity"] == "bank") &&
           tags.is_any("level", {"", "0"});
}

}  // namespace

bool is_scenery(const Tags& tags) {
    return tags["natural"] == "tree" || seat_of(tags) || has_shop_front(tags);
}

void add_scenery(const OsmData& data, CityPlan& plan, Warnings& warnings) {
    for (const auto& [id, node] : data.tagged_nodes) {
        const auto& [place, tags] = node;
        if (tags["natural"] == "tree") plan.trees.push_back(tree_at(place, tags, Random(id)));
        if (const auto seat = seat_of(tags); seat && !is_off_the_ground(tags))
            plan.props.push_back({*seat, {place}});
        if (has_shop_front(tags)) plan.shops.push_back({place, std::string(tags["name"])});
    }
    for (const auto& [id, way] : data.ways) {
        std::optional<Prop> prop = prop_along(way.tags);
        if (prop && is_off_the_ground(way.tags)) {
            warnings.count("Rails, walls and fences on bridges or underground, left out");
            continue;
        }
        if (prop && prop->height > 0)
            prop->height = std::clamp(parse_length(way.tags["height"]).value_or(prop->height), 0.3f,
                                      tallest_prop);
        const bool is_row = way.tags["natural"] == "tree_row";
        const bool is_shop = has_shop_front(way.tags);
        const std::optional<Prop::Kind> seat =
            way.tags.has("building") ? std::nullopt : seat_of(way.tags);
        if (!prop && !is_row && !is_shop && !seat) continue;
        for (const Line& line : data.lines_of(way)) {
            const glm::vec2 middle = bounds_of(line).centre();
            if (is_row) add_tree_row(line, way.tags, plan);
            if (is_shop) plan.shops.push_back({middle, std::string(way.tags["name"])});
            if (seat && !is_off_the_ground(way.tags)) plan.props.push_back({*seat, {middle}});
            if (prop) plan.props.push_back({prop->kind, line, prop->height});
        }
    }
}

}  // namespace malecon
