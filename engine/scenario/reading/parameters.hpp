// A scenario's parameters, by which one file is several conditions.
#pragma once

#include "base/toml_file.hpp"

namespace malecon {

struct Parameter {
    struct Level {
        std::string name;
        const toml::node* value;
    };

    std::string name;
    std::vector<Level> levels;  // as in the file; one at least
};

/// The level that each parameter is to have, by their names.
using Levels = std::map<std::string, std::string>;

/// Of a whole file, in its order. Throws InputError, as does the next.
std::vector<Parameter> parameters_in(const toml::table& table, const std::filesystem::path& path);
/// With only the level that `chosen` gives each, or else its first.
std::vector<Parameter> narrowed(std::vector<Parameter> parameters, const Levels& chosen,
                                const std::filesystem::path& path);

}  // namespace malecon
