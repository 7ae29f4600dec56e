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
    Results(std::filesystem::path folder, Theme theme);

    /// As NAME.csv, and in the report.
    void add(const std::string& name, const Table& table);
    /// As NAME.svg.
    template <class Chart>
    void plot(const std::string& name, const Chart& chart) {
        write(name + ".svg",
              chart.svg(machine_ + ". Whiskers span the least and the most measured.", theme_));
    }
    Report report() const;
    const std::filesystem::path& folder() const { return folder_; }

private:
    void write(const std::string& name, std::string_view text);

    std::filesystem::path folder_;
    Theme theme_;
    std::string machine_;  // and the build
    std::string tables_;
    std::vector<std::string> files_;
};

}  // namespace malecon
