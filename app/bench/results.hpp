// Where a benchmark's tables and charts go.
#pragma once

#include <filesystem>

#include "charts.hpp"
#include "table.hpp"
#include "text/report.hpp"

namespace malecon {

class Results {
public:
    /// Makes the folder if need be. Throws InputError, at once, if nothing can be written there.
    explicit Results(std::filesystem::path folder);

    /// As NAME.csv, and in the report.
    void add(const std::string& name, const Table& table);
    /// As NAME.svg.
    template <class Chart>
    void plot(const std::string& name, const Chart& chart) {
        write(name + ".svg",
              chart.svg(machine_ + ". Whiskers span the least and the most measured."));
    }
    Report report() const;
    const std::filesystem::path& folder() const { return folder_; }

private:
    void write(const std::string& name, std::string_view text);

    std::filesystem::path folder_;
    std::string machine_;  // and the build
    std::string tables_;
    std::vector<std::string> files_;
};

}  // namespace malecon
