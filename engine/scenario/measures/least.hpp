#pragma once

#include <algorithm>
#include <optional>

namespace malecon {

inline void keep_least(std::optional<float>& least, std::optional<float> value) {
    if (value) least = std::min(least.value_or(*value), *value);
}

}  // namespace malecon
