#include "csv.hpp"

#include <fmt/format.h>

namespace malecon {
namespace {

std::string written(std::monostate /*nothing*/) { return {}; }
std::string written(double number) { return fmt::format("{:.9g}", number); }

std::string written(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(text.begin(), '\'');
    if (text.find_first_of("\",\r\n") == std::string::npos) return text;
    std::string quoted(1, '"');
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

}  // namespace

std::string csv_line(std::span<const Field> fields) {
    std::string line;
    for (const Field& field : fields) {
        if (&field != fields.data()) line += ',';
        line += std::visit([](const auto& value) { return written(value); }, field);
    }
    return line + '\n';
}

}  // namespace malecon
