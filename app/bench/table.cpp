#include "table.hpp"

#include <fmt/format.h>

#include "text/report.hpp"

namespace malecon {
namespace {

std::string text_of(const Field& field) {
    if (const double* number = std::get_if<double>(&field)) return rounded(*number);
    return std::holds_alternative<std::string>(field) ? std::get<std::string>(field) : "-";
}

}  // namespace

std::string Table::text() const {
    std::vector<std::vector<std::string>> lines{columns};
    for (const std::vector<Field>& row : rows) {
        lines.emplace_back();
        for (const Field& field : row) lines.back().push_back(text_of(field));
    }
    std::vector<std::size_t> widths(columns.size());
    for (const std::vector<std::string>& line : lines)
        for (std::size_t i = 0; i < line.size(); ++i)
            widths[i] = std::max(widths[i], line[i].size());

    std::string text = title + "\n\n";
    for (const std::vector<std::string>& line : lines) {
        for (std::size_t i = 0; i < line.size(); ++i)
            text += fmt::format("  {:>{}}", line[i], widths[i]);
        text += '\n';
    }
    return remark.empty() ? text + '\n' : fmt::format("{}\n{}\n\n", text, remark);
}

std::string Table::csv(const std::string& machine) const {
    const auto line = [](std::vector<Field> fields, const std::string& last) {
        fields.emplace_back(last);
        return csv_line(fields);
    };
    std::string text = line({columns.begin(), columns.end()}, "machine");
    for (const std::vector<Field>& row : rows) text += line(row, machine);
    return text;
}

}  // namespace malecon
