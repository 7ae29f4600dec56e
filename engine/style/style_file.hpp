// Styles as TOML files: our own, which are built in, and a user's. docs/styles.md has the keys.
#pragma once

#include <glm/vec2.hpp>
#include <malecon/engine/style.hpp>

namespace malecon {

std::vector<std::string> built_in_styles();
/// One of those, or else the path of a file. Throws InputError.
Style style_named(const std::string& name_or_path);
/// The name of the built-in one for a longitude and a latitude.
std::string style_at(glm::dvec2 degrees);

}  // namespace malecon
