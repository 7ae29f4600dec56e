#pragma once

#include <fmt/format.h>

#include "desktop/preferences.hpp"
#include "text/findings.hpp"

namespace malecon {

/// Nothing if the file is there but cannot be used: then it is left alone.
inline std::optional<Preferences> stored_preferences() {
    try {
        return read_preferences(preferences_path());
    } catch (const std::exception& error) {
        warn(
            fmt::format("{} Until it is corrected or deleted, settings are neither used nor saved.",
                        error.what()));
        return std::nullopt;
    }
}

}  // namespace malecon
