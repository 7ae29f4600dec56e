// The driver's measures, tick by tick, as CSV.
#pragma once

#include "base/output_file.hpp"
#include "session/tick_record.hpp"

namespace malecon {

class DriverLog {
public:
    explicit DriverLog(const std::filesystem::path& path);

    void add(const TickRecord& record);
    void publish() { file_.publish(); }

private:
    OutputFile file_;
};

}  // namespace malecon
