// Values to and from TOML. What is written has its keys in the order of their forms and its long
// lists one item to a line, so that a small edit is a small difference.
#pragma once

#include <filesystem>
#include <map>

#include "forms.hpp"

namespace malecon {

struct Written {
    /// Of the table in which a line of the text is.
    const std::string& path_at(std::uint32_t line) const {
        return std::prev(tables.upper_bound(line))->second;
    }

    std::string text;
    std::map<std::uint32_t, std::string> tables;  // by the line on which each begins
};

/// Of the table at `path` in a document.
Written write_toml(const Value& table, const std::string& path);
/// As it would stand after a key.
std::string toml_of(const Value& value);
/// Throws InputError.
Value read_toml(std::string_view text, const std::filesystem::path& file);

}  // namespace malecon
