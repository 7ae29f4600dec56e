// The results of some drives as tidy tables: one kind of thing to a table, one of them to a row.
// docs/studies.md has their columns.
#pragma once

#include "study/results.hpp"
#include "text/report.hpp"

namespace malecon {

/// Each row has the same keys. A parameter or a question that only some drives have is null in the
/// others.
struct ResultTable {
    std::vector<std::string> columns;
    std::vector<std::vector<Report::Value>> rows;

    std::string csv() const;
};

/// With the first hazard of each.
ResultTable table_of_drives(std::span<const DriveResults> drives);
ResultTable table_of_hazards(std::span<const DriveResults> drives);

/// Empty if it has none of that name.
std::string label_of(const DriveResults& drive, const std::string& name);
bool is_practice(const DriveResults& drive);

}  // namespace malecon
