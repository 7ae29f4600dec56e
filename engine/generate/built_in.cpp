#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <array>
#include <charconv>

#include "generators.hpp"

namespace malecon {

constexpr std::string_view grid = "grid:";

Colour pastel(Random& random) {
    constexpr std::array paints{0xf0c869U, 0xeaa98fU, 0x8fc9c4U, 0xf3e3c3U, 0xe7907fU,
                                0x93b9dcU, 0xb7d3a0U, 0xf2d7a0U, 0xe9b7c0U, 0xf5eedfU,
                                0xdf9f62U, 0xc9b6d9U, 0x6fb5c2U, 0xe8d9bcU};
    return Colour::hex(random.one_of(paints));
}

bool is_built_in_city(std::string_view name) {
    return name == "bahia" || name == "sierra" || name == "mine" || name == "thesis" ||
           name.starts_with(grid);
}

std::optional<CityPlan> built_in_city(std::string_view name) {
    if (!is_built_in_city(name)) return std::nullopt;
    if (name == "bahia") return bahia();
    if (name == "sierra") return sierra();
    if (name == "mine") return mine();
    if (name == "thesis") return thesis_city();

    int blocks = 0;
    const char* last = name.data() + name.size();
    const auto [end, error] = std::from_chars(name.data() + grid.size(), last, blocks);
    if (error != std::errc() || end != last || blocks < 1 || blocks > largest_grid_city)
        throw InputError(fmt::format(
            "{} is not a grid city. Give a number of blocks from 1 to {}, as in grid:10.", name,
            largest_grid_city));
    return grid_city(blocks);
}

}  // namespace malecon
