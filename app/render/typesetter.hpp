// Words in any script, as textures. Pango shapes them, and finds an installed font that has them.
#pragma once

#include <map>
#include <memory>

#include "gl.hpp"

using PangoContext =
    struct _PangoContext;  // NOLINT(bugprone-reserved-identifier): Pango's own name

namespace malecon {

class Typesetter {
public:
    struct Form {
        int pixels;  // the size of the type
        bool is_bold = false;
        int widest = 1024;   // pixels
        bool wraps = false;  // or else what is wider is cut short

        auto operator<=>(const Form&) const = default;
    };
    /// White, with the letters in its alpha, and its first row at the top.
    struct Print {
        GlObject texture = GlObject::texture();
        glm::ivec2 size{};
    };

    Typesetter();

    const Print& print(const std::string& text, const Form& form);
    /// Lets go of those that have not been asked for since the last time, if there are many.
    void tidy();

private:
    struct Kept {
        Print print;
        bool is_in_use = true;
    };

    std::unique_ptr<PangoContext, void (*)(void*)> context_;
    std::map<std::pair<std::string, Form>, Kept> kept_;
};

}  // namespace malecon
