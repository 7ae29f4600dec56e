#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace malecon {

/// The time, place, speed and controls, from every `stride`th line of a driver's log.
inline std::vector<std::string> driving_in(const std::string& log, int stride = 1) {
    constexpr int columns = 11;
    std::vector<std::string> rows;
    std::istringstream lines(log);
    int number = 0;
    for (std::string line; std::getline(lines, line); ++number) {
        std::size_t end = 0;
        for (int i = 0; i < columns; ++i) end = line.find(',', end) + 1;
        if (number % stride == 0) rows.push_back(line.substr(0, end));
    }
    return rows;
}

}  // namespace malecon
