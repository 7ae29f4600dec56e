#include "designs.hpp"

#include <algorithm>
#include <cmath>

namespace malecon {
namespace {

Design plain_design(Facade facade) {
    switch (facade) {
        case Facade::colonial:
            return {.windows = Windows::colonial,
                    .ground_floor = GroundFloor::arcade,
                    .ornaments = {Ornament::cornice},
                    .bay = 3.5f,
                    .storey = 4.3f};
        case Facade::terrace:
            return {.windows = Windows::shuttered, .ornaments = {Ornament::cornice}};
        case Facade::modern:
            return {.windows = Windows::ribbon,
                    .ground_floor = GroundFloor::lobby,
                    .bay = 3.8f,
                    .storey = 3.3f};
        default:
            return {.masonry = Masonry::glass,
                    .windows = Windows::curtain,
                    .ground_floor = GroundFloor::lobby,
                    .bay = 2.6f,
                    .storey = 3.8f};
    }
}

}  // namespace

bool has(const Design& design, Ornament ornament) {
    return std::ranges::count(design.ornaments, ornament) > 0;
}

void complete_designs(Style& style, std::span<Building> buildings) {
    std::map<Facade, std::size_t> added;
    for (Building& building : buildings)
        for (Solid& solid : building.solids) {
            if (solid.design || building.facade == Facade::blank || !building.facets.empty())
                continue;
            const auto [known, is_new] = added.try_emplace(building.facade, style.designs.size());
            if (is_new) style.designs.push_back(plain_design(building.facade));
            solid.design = static_cast<std::uint8_t>(known->second);
        }
}

float bays_on(float length, const Design& design) {
    constexpr float narrowest = 2;  // metres
    return length < narrowest ? 0 : std::max(std::round(length / design.bay), 1.0f);
}

}  // namespace malecon
