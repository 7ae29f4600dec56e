// What each key of a town or a scenario may hold. The inspector shows any table by its form, the
// writer takes its order from it, and the commands find by it the points that they move.
#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace malecon {

/// The values of TOML files, in the order of their keys. A document is an object with a "town" and
/// perhaps a "scenario", and any part of it is named by a JSON pointer such as "/town/road/2".
using Value = nlohmann::ordered_json;

struct Form {
    enum class Kind : std::uint8_t {
        flag,
        number,
        whole,
        numbers,
        text,
        words,  // a text, or one in each language
        choice,
        choices,
        colour,
        colours,
        point,  // [x, y], or [x, y, z]
        points,
        place,  // { x, y, z } or { lat, lon, z }
        places,
        record,  // a table on one line
        section,
        sections,
        free,  // typed as TOML
        kept,  // by the editor, and not shown
    };
    struct Key {
        std::string_view name;
        Kind kind;
        std::string usual{};  // as JSON: what its absence means, or else a value to begin with
        float least = 0;
        float most = 0;
        std::vector<std::string> choices{};
        const Form* form = nullptr;  // of its tables
    };

    /// Null if it has none of that name.
    const Key* key(std::string_view name) const;

    std::vector<Key> keys;
};

const Form& form_of_documents();
/// Of the table at a path; null if there can be none.
const Form* form_at(const std::string& path);

/// Null if there is nothing there.
const Value* find(const Value& document, const std::string& path);
/// Makes the tables on the way.
Value& reach(Value& document, const std::string& path);
std::string parent_of(const std::string& path);
std::string last_of(const std::string& path);
/// As far as its first number: of an action, its actor.
std::string outermost_item_of(const std::string& path);
/// Whether `path` is `whole`, or leads into it.
bool is_within(const std::string& path, const std::string& whole);

}  // namespace malecon
