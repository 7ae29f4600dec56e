// What the editor calls keys, things and tools. The values of choices stay as files have them.
#pragma once

#include <SDL_scancode.h>

#include "edit/tools.hpp"
#include "text/language.hpp"

namespace malecon {

/// Empty if there is none.
std::string_view spanish_for(std::string_view key);
std::string word_for(std::string_view key);
/// Its name, or else its kind and its number.
std::string label_of(const Value& document, const std::string& thing);

struct ToolWords {
    Words name;
    Words hint;
    SDL_Scancode key = SDL_SCANCODE_UNKNOWN;
};
const ToolWords& words_for(Tool tool);

}  // namespace malecon
