// Charts, as SVG.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace malecon {

enum class Theme : std::uint8_t { dark, light };

/// A mean, and the least and the most of the measurements behind it.
struct Spread {
    double mean = 0;
    double least = 0;
    double most = 0;
};

/// Both its axes are logarithmic, so all values must be positive.
struct LineChart {
    struct Point {
        double x;
        Spread y;
    };
    struct Line {
        std::string name;
        std::uint32_t rgb;
        bool is_dashed = false;
        std::vector<Point> points{};
    };

    std::string title;
    std::string x_label;
    std::string y_label;
    std::vector<Line> lines{};

    std::string svg(const std::string& footnote, Theme theme = Theme::dark) const;
};

/// Panels side by side, each with a bar for each row.
struct BarChart {
    struct Row {
        std::string name;
        std::uint32_t rgb;
        std::vector<Spread> values;  // one for each panel
    };

    std::string title;
    std::vector<std::string> panels;
    std::vector<Row> rows{};

    std::string svg(const std::string& footnote, Theme theme = Theme::dark) const;
};

}  // namespace malecon
