// The driver's measures on one tick, by name. docs/measures.md defines them.
#pragma once

#include "base/csv.hpp"
#include "session/tick_record.hpp"

namespace malecon {

/// In the order of DriverEvent.
constexpr std::array<const char*, driver_event_count> event_names{
    "collision",   "red_light",     "speeding", "wrong_way",
    "hazard_seen", "braking_begun", "button",   "stimulus"};

struct Column {
    const char* name;
    Field value;
};

/// Always the same ones. Programs count on their order, so a new one goes last.
std::vector<Column> columns_of(const TickRecord& record);

}  // namespace malecon
