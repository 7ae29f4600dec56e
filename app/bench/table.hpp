#pragma once

#include <vector>

#include "base/csv.hpp"

namespace malecon {

struct Table {
    std::string title;
    std::vector<std::string> columns;  // with their units
    std::vector<std::vector<Field>> rows{};
    std::string remark{};  // for people only

    /// Lined up for a terminal.
    std::string text() const;
    /// Each row also says what it was measured on.
    std::string csv(const std::string& machine) const;
};

}  // namespace malecon
