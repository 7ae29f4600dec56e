#include "tables.hpp"

#include <charconv>
#include <set>

#include "base/csv.hpp"
#include "text/measure_lines.hpp"

namespace malecon {
namespace {

Report::Value number_in(const std::string& text) {
    std::uint64_t number = 0;
    const char* end = text.data() + text.size();
    return !text.empty() && std::from_chars(text.data(), end, number).ptr == end
               ? Report::Value(number)
               : Report::Value();
}

/// Under each name that any of `drives` has in that map.
template <class Value>
void add_from(Report& row, const std::string& prefix,
              std::map<std::string, Value> DriveResults::*map, const DriveResults& drive,
              std::span<const DriveResults> drives) {
    std::set<std::string> names;
    for (const DriveResults& other : drives)
        for (const auto& [name, value] : other.*map) names.insert(name);
    for (const std::string& name : names) {
        Report::Value value;
        if (const auto found = (drive.*map).find(name); found != (drive.*map).end())
            value = std::conditional_t<std::is_integral_v<Value>, double, Value>(found->second);
        row.add(prefix + name, {}, std::move(value));
    }
}

Report identity_of(const DriveResults& drive, std::span<const DriveResults> drives) {
    Report row;
    row.add("file", {}, drive.file.filename().string());
    for (const char* name : {"participant", "trial"}) row.add(name, {}, label_of(drive, name));
    for (const char* name : {"position", "attempt"})
        row.add(name, {}, number_in(label_of(drive, name)));
    row.add("practice", {}, is_practice(drive));
    row.add("complete", {}, drive.is_complete);
    row.add("simulated", {}, drive.is_simulated);
    row.add("scenario", {}, drive.title.value_or(Text()).plain);
    add_from(row, "set_", &DriveResults::levels, drive, drives);
    return row;
}

void add_hazard(Report& row, const Reaction* reaction) {
    const Report measures = measures_of(reaction != nullptr ? *reaction : Reaction());
    for (const auto& [key, label, value] : measures.lines())
        row.add(key == "name" ? "hazard" : "hazard_" + key, {},
                reaction != nullptr ? value : Report::Value());
}

/// The `sample` gives the columns, so that even a table with no rows has them.
ResultTable table_of(const std::vector<Report>& rows, const Report& sample) {
    ResultTable table;
    for (const Report::Line& line : sample.lines()) table.columns.push_back(line.key);
    for (const Report& row : rows) {
        table.rows.emplace_back();
        for (const Report::Line& line : row.lines()) table.rows.back().push_back(line.value);
    }
    return table;
}

Field field_of(const Report::Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* count = std::get_if<std::uint64_t>(&value)) return static_cast<double>(*count);
    if (const auto* is_so = std::get_if<bool>(&value)) return *is_so ? "TRUE" : "FALSE";
    return {};
}

}  // namespace

std::string label_of(const DriveResults& drive, const std::string& name) {
    const auto found = drive.labels.find(name);
    return found == drive.labels.end() ? "" : found->second;
}

bool is_practice(const DriveResults& drive) { return label_of(drive, "position") == "0"; }

std::string ResultTable::csv() const {
    std::string text = csv_line(std::vector<Field>(columns.begin(), columns.end()));
    for (const std::vector<Report::Value>& row : rows) {
        std::vector<Field> fields(row.size());
        std::ranges::transform(row, fields.begin(), field_of);
        text += csv_line(fields);
    }
    return text;
}

ResultTable table_of_drives(std::span<const DriveResults> drives) {
    std::vector<Report> rows;
    for (const DriveResults& drive : drives) {
        const std::vector<Reaction>& reactions = drive.assessment.reactions;
        Report& row = rows.emplace_back(identity_of(drive, drives));
        row.add(measures_of(drive));
        row.add("hazards", {}, reactions.size());
        add_hazard(row, reactions.empty() ? nullptr : &reactions.front());
        add_from(row, "rating_", &DriveResults::answers, drive, drives);
    }
    return table_of(rows, rows.at(0));
}

ResultTable table_of_hazards(std::span<const DriveResults> drives) {
    std::vector<Report> rows;
    for (const DriveResults& drive : drives)
        for (const Reaction& reaction : drive.assessment.reactions)
            add_hazard(rows.emplace_back(identity_of(drive, drives)), &reaction);
    Report sample = identity_of(drives.front(), drives);
    add_hazard(sample, nullptr);
    return table_of(rows, sample);
}

}  // namespace malecon
