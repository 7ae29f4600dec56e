#pragma once

#include <malecon/engine/style.hpp>

#include "forms.hpp"

namespace malecon {

/// Every key that its file could have, but for its base.
Value table_of(const Style& style);

}  // namespace malecon
