// Styles as TOML files: our own, which are built in, and a user's. docs/styles.md has the keys.
#pragma once

#include <glm/vec2.hpp>
#include <malecon/engine/style.hpp>

namespace malecon {

class Keys;

/// `text` is that of `key`, or one of them. Both throw InputError.
Colour read_colour(const Keys& keys, std::string_view key, std::string_view text);
/// From a table that is like a style's file.
Style read_style(const Keys& keys, const std::optional<std::string>& usual_base);

std::vector<std::string> built_in_styles();
/// One of those, or else the path of a file. Throws InputError.
Style style_named(const std::string& name_or_path);
/// The name of the built-in one for a longitude and a latitude.
std::string style_at(glm::dvec2 degrees);

}  // namespace malecon
