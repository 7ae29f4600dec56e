// What the window says, it says in English or Spanish.
#pragma once

#include <malecon/session/directions.hpp>

#include <cstdint>

namespace malecon {

enum class Language : std::uint8_t { english, spanish };

/// Spanish if the user's locale prefers it to English.
Language language_of_locale();
Language language();
void speak(Language chosen);

struct Words {
    const char* english;
    const char* spanish;
};

inline const char* say(Words words) {
    return language() == Language::spanish ? words.spanish : words.english;
}
inline const char* say(const char* english, const char* spanish) { return say({english, spanish}); }

inline const std::string& say(const Text& text) {
    return language() == Language::spanish && !text.spanish.empty() ? text.spanish : text.plain;
}

}  // namespace malecon
