#pragma once

#include <string>

namespace malecon {

/// So that it is only text in HTML or SVG, also within quotes.
inline std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : text)
        if (std::string_view("&<>\"'").find(letter) == std::string_view::npos)
            safe += letter;
        else
            safe.append("&#").append(std::to_string(letter)).append(";");
    return safe;
}

}  // namespace malecon
