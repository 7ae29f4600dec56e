// The driver's measures, tick by tick, as CSV. docs/scenarios.md defines the columns.
#pragma once

#include <malecon/engine/examiner.hpp>

#include "output_file.hpp"

namespace malecon {

class DriverLog {
public:
    /// `city` must outlive it.
    DriverLog(const City& city, const std::filesystem::path& path);

    void add(Tick tick, const Moment& moment, const Examiner::Reading& reading);
    void flush() { file_.flush(); }

private:
    const City& city_;
    OutputFile file_;
};

}  // namespace malecon
