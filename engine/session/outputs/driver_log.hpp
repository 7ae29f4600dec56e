// The driver's measures, tick by tick, as CSV. docs/scenarios.md defines the columns.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/session/measures.hpp>

#include "base/output_file.hpp"

namespace malecon {

class DriverLog {
public:
    explicit DriverLog(const std::filesystem::path& path);

    void add(Tick tick, const DriverState& driver, const Measures& measures);
    void publish() { file_.publish(); }

private:
    OutputFile file_;
};

}  // namespace malecon
