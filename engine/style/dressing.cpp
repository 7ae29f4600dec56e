#include "dressing.hpp"

#include <malecon/traffic/random.hpp>

#include <algorithm>

#include "city/objects/roofs.hpp"
#include "import/map_kind.hpp"
#include "style_file.hpp"

namespace malecon {
namespace {

/// The same design in a masonry that the map asks for, in its usual colours.
Design rebuilt_in(Design design, Masonry masonry) {
    const auto paint = [&](std::initializer_list<std::uint32_t> colours) {
        design.walls.clear();
        for (const std::uint32_t rgb : colours) design.walls.push_back(Colour::hex(rgb));
    };
    switch (masonry) {
        case Masonry::brick: paint({0xa85f48, 0x96553f, 0xb5745a}); break;
        case Masonry::stone: paint({0xd6cdb8, 0xc4bba8}); break;
        case Masonry::concrete: paint({0xc9c6bd, 0xb5b4af}); break;
        case Masonry::planks: paint({0x94704c, 0x7a5a3e}); break;
        case Masonry::metal: paint({0xa9b0b5}); break;
        case Masonry::glass: paint({0x7fa3bd, 0x86a8ab}); break;
        default: paint({0xf0e8d6, 0xe6dcc6}); break;
    }
    if (masonry == Masonry::glass) design.windows = Windows::curtain;
    if (design.masonry == Masonry::glass) design.windows = Windows::paired;
    design.masonry = masonry;
    design.kinds.clear();
    return design;
}

class Dresser {
public:
    explicit Dresser(std::vector<Design>& designs) : designs_(designs) {}

    void dress(Building& building, Random random) {
        const bool is_simple =
            building.solids.size() == 1 && building.solids.front().stands_on_ground();
        Solid& highest = *std::ranges::max_element(building.solids, {}, &Solid::top);
        const std::size_t usual = choose(building.kind, highest.mapped.masonry, random);
        const Random paints(random.bits());  // the same for each of its solids
        for (Solid& solid : building.solids) {
            solid.design = static_cast<std::uint8_t>(in_masonry(usual, solid.mapped.masonry));
            const Design& design = designs_[*solid.design];
            solid.colour = solid.mapped.colour.value_or(Random(paints).one_of(design.walls));
            solid.roof.colour = solid.mapped.roof_colour.value_or(
                Random(Random(paints).bits()).one_of(design.roof_colours));
            if (is_simple) guess_height(solid, building.kind, design, random);
            put_roof(solid, roof_for(solid, design, is_simple, random), design.pitch);
            solid.roof.rooftop = Rooftop::none;
        }
        if (is_simple || designs_[usual].rooftop == Rooftop::tank)
            highest.roof.rooftop = rooftop_for(highest, designs_[usual], random);
    }

private:
    /// One that is in that masonry already, if there is any.
    std::size_t choose(BuildingKind kind, std::optional<Masonry> masonry, Random& random) const {
        std::vector<std::size_t> fit;
        for (const bool heeds_masonry : {true, false}) {
            for (std::size_t i = 0; i < designs_.size(); ++i)
                if (!heeds_masonry || designs_[i].masonry == masonry)
                    fit.insert(fit.end(), std::ranges::count(designs_[i].kinds, kind), i);
            if (!fit.empty()) break;
        }
        return random.one_of(fit);
    }

    std::size_t in_masonry(std::size_t design, std::optional<Masonry> masonry) {
        if (!masonry || masonry == designs_[design].masonry) return design;
        // Designs that differ in little else become one, which keeps them few.
        const Design& own = designs_[design];
        const Windows windows = masonry == Masonry::glass ? Windows::curtain : own.windows;
        const auto [known, is_new] = rebuilt_.try_emplace({windows, *masonry}, design);
        if (!is_new) return known->second;
        constexpr std::size_t plenty = 22;  // past which each masonry makes do with one
        const auto alike = std::ranges::find(designs_, *masonry, &Design::masonry);
        known->second = designs_.size() < plenty ? designs_.size() : alike - designs_.begin();
        if (known->second == designs_.size()) designs_.push_back(rebuilt_in(own, *masonry));
        return known->second;
    }

    static void guess_height(Solid& solid, BuildingKind kind, const Design& design,
                             Random& random) {
        constexpr float parapet = 0.9f;  // metres
        constexpr float slenderest = 3;  // its height over the root of its area
        const float root = std::sqrt(area_of(solid.footprint));
        if (solid.mapped.height != Mapped::Height::guessed ||
            (kind == BuildingKind::shed && root < 12))
            return;
        const float most = std::max(std::floor(slenderest * root / design.storey), 1.0f);
        solid.top = parapet + design.storey * std::min(random.one_of(design.storeys), most);
    }

    static RoofShape roof_for(const Solid& solid, const Design& design, bool is_simple,
                              Random& random) {
        constexpr float highest_pitched = 28;  // metres
        const Mapped& mapped = solid.mapped;
        if (mapped.roof_shape) return *mapped.roof_shape;
        const RoofShape shape = is_simple && solid.top + solid.roof.height < highest_pitched
                                    ? random.one_of(design.roofs)
                                    : RoofShape::flat;
        if (shape == RoofShape::flat) return mapped.roof_height ? RoofShape::hipped : shape;
        return shape == RoofShape::mansard || RoofFrame(solid.footprint).is_filled
                   ? shape
                   : RoofShape::hipped;
    }

    static Rooftop rooftop_for(const Solid& solid, const Design& design, Random& random) {
        const float area = area_of(solid.footprint);
        switch (design.rooftop) {
            case Rooftop::tank:
                return solid.roof.shape == RoofShape::flat && area > 120 && solid.top < 90 &&
                               random.chance(0.6f)
                           ? design.rooftop
                           : Rooftop::none;
            case Rooftop::finials:
                return solid.roof.shape == RoofShape::gabled ? design.rooftop : Rooftop::none;
            case Rooftop::chimneys: return area > 35 ? design.rooftop : Rooftop::none;
            default: return area > 150 ? design.rooftop : Rooftop::none;
        }
    }

    std::vector<Design>& designs_;
    std::map<std::pair<Windows, Masonry>, std::size_t> rebuilt_;
};

/// Each costs a texture.
void drop_unused(std::vector<Design>& designs, std::span<Building> buildings) {
    std::map<std::uint8_t, std::uint8_t> places;
    for (const Building& building : buildings)
        for (const Solid& solid : building.solids)
            if (solid.design) places[*solid.design];
    std::vector<Design> used;
    for (auto& [design, place] : places) {
        place = static_cast<std::uint8_t>(used.size());
        used.push_back(std::move(designs[design]));
    }
    designs = std::move(used);
    for (Building& building : buildings)
        for (Solid& solid : building.solids)
            if (solid.design) solid.design = places[*solid.design];
}

}  // namespace

std::optional<std::string> usual_style(const std::string& city, const CityPlan& plan) {
    if (city == "bahia") return "caribbean";
    if (city == "sierra") return "mediterranean";
    if (is_built_in_city(city) || map_kind_of(city) == MapKind::city) return std::nullopt;
    if (!plan.georeference || plan.roads.junctions.empty()) return "central-european";
    return style_at(
        to_degrees(*plan.georeference, glm::vec2(plan.roads.junctions.front().position)));
}

void dress(CityPlan& plan, Style style) {
    Dresser dresser(style.designs);
    for (std::size_t i = 0; i < plan.buildings.size(); ++i) {
        Building& building = plan.buildings[i];
        const bool is_monument = building.facade == Facade::blank && !building.is_counted;
        if (is_monument || building.solids.empty() || !building.facets.empty())
            for (Solid& solid : building.solids) solid.design.reset();
        else
            dresser.dress(building, Random(i, 2));
    }
    drop_unused(style.designs, plan.buildings);
    // Neighbours are mostly of one kind, as if planted together.
    constexpr float grove = 70;  // metres
    for (Tree& tree : plan.trees) {
        if (!tree.is_of_any_kind) continue;
        const glm::ivec2 square = glm::floor(tree.position / grove);
        tree.kind =
            Random(static_cast<std::uint32_t>(square.x), static_cast<std::uint32_t>(square.y))
                .one_of(style.land.trees);
    }
    plan.style = std::move(style);
}

CityPlan load_in_style(const std::string& city, const LoadOptions& options,
                       const std::string& style) {
    std::optional<Style> chosen;  // first, since a mistake in it is found at once
    if (!style.empty() && style != "auto") chosen = style_named(style);
    CityPlan plan = load_plan(city, options);
    if (const std::optional<std::string> usual = usual_style(city, plan); usual && !chosen)
        chosen = style_named(*usual);
    if (chosen) dress(plan, std::move(*chosen));
    return plan;
}

}  // namespace malecon
