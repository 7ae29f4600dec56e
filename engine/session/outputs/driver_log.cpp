#include "driver_log.hpp"

#include "columns.hpp"

namespace malecon {

DriverLog::DriverLog(const std::filesystem::path& path) : file_(path) {
    std::vector<Field> names;
    for (const Column& column : columns_of({})) names.emplace_back(column.name);
    file_.write(csv_line(names));
}

void DriverLog::add(const TickRecord& record) {
    std::vector<Field> values;
    for (Column& column : columns_of(record)) values.push_back(std::move(column.value));
    file_.write(csv_line(values));
}

}  // namespace malecon
