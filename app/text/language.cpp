#include "language.hpp"

#include <SDL_locale.h>

#include <memory>
#include <string_view>

namespace malecon {
namespace {

Language spoken = Language::english;

}  // namespace

Language language_of_locale() {
    const std::unique_ptr<SDL_Locale, decltype(&SDL_free)> locales(SDL_GetPreferredLocales(),
                                                                   SDL_free);
    for (const SDL_Locale* locale = locales.get(); locale != nullptr && locale->language != nullptr;
         ++locale) {
        if (std::string_view(locale->language) == "es") return Language::spanish;
        if (std::string_view(locale->language) == "en") break;
    }
    return Language::english;
}

Language language() { return spoken; }
void speak(Language chosen) { spoken = chosen; }

}  // namespace malecon
