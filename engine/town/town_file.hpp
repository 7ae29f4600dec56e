// A town's TOML file, and the plan that comes of it.
#pragma once

#include <malecon/import/load.hpp>

#include "town.hpp"

namespace malecon {

/// The map that a town lies over.
struct TownBase {
    std::string name;  // built-in, or a path; empty for none
    LoadOptions loading;

    /// With no style and no infill, which come after the town's own things.
    CityPlan load() const;
};

/// Each reader throws InputError, with the file, the line and what was expected.
struct TownFile {
    static constexpr std::uintmax_t most_megabytes = 16;

    std::filesystem::path path;
    std::string text;

    static TownFile read(const std::filesystem::path& path);

    TownBase base() const;
    /// `usual` is the name of the style that its base would have.
    Town town(const std::optional<std::string>& usual) const;
    /// Those that it names.
    std::vector<std::filesystem::path> files() const;
};

/// Any city by its name or path: a town, or else what `load_in_style` takes. Throws InputError.
CityPlan load_city(const std::string& city, const LoadOptions& options, const std::string& style);
/// Those that it would read.
std::vector<std::filesystem::path> files_of_city(const std::string& city,
                                                 const LoadOptions& options);

}  // namespace malecon
