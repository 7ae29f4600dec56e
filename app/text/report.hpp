// A command's results, for people or for programs.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace malecon {

class Report {
public:
    /// Numbers by name, in order.
    using Tally = std::vector<std::pair<std::string, double>>;
    using Value = std::variant<std::nullptr_t, bool, std::uint64_t, double, std::string,
                               std::vector<std::string>, Tally>;
    struct Line {
        std::string key;
        std::string label;
        Value value;

        /// The value, for people.
        std::string text() const;
    };

    /// A `key` of the form "a/b" is member b of JSON object a. People are shown the `label`.
    void add(std::string key, std::string label, Value value) {
        lines_.push_back({std::move(key), std::move(label), std::move(value)});
    }
    void add(const Report& other) {
        lines_.insert(lines_.end(), other.lines_.begin(), other.lines_.end());
    }
    const std::vector<Line>& lines() const { return lines_; }
    /// To standard output, as `print_whole` does.
    void print(bool as_json) const;

    std::string preface;  // for people only
    int exit_status = 0;

private:
    std::vector<Line> lines_;
};

/// To standard output. Throws, with the cause, unless all of it got there.
void print_whole(std::string_view text);

inline double in_hundredths(double value) { return std::round(value * 100) / 100; }

/// To three figures, or whole if it has more.
std::string rounded(double number);

}  // namespace malecon
