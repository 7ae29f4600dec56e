#pragma once

#include <algorithm>
#include <filesystem>

namespace malecon {

/// In any letter case; `ending` is in small letters.
inline bool has_ending(const std::filesystem::path& path, std::string_view ending) {
    std::string name = path.filename().string();
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    return name.ends_with(ending);
}

}  // namespace malecon
