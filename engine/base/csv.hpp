// Comma-separated values, as in RFC 4180.
#pragma once

#include <span>
#include <string>
#include <variant>

namespace malecon {

/// Empty, a number, or text.
using Field = std::variant<std::monostate, double, std::string>;

/// With its line end. Text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_line(std::span<const Field> fields);

}  // namespace malecon
