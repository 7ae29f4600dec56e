// A command's results, for people or for programs.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace malecon {

class Report {
public:
    using Value = std::variant<std::uint64_t, double, std::string, std::vector<std::string>>;

    /// A `key` of the form "a/b" is member b of JSON object a. People are shown the `label`.
    void add(std::string key, std::string label, Value value) {
        lines_.push_back({std::move(key), std::move(label), std::move(value)});
    }
    /// To standard output.
    void print(bool as_json) const;

    std::string preface;  // for people only
    int exit_status = 0;

private:
    struct Line {
        std::string key;
        std::string label;
        Value value;
    };
    std::vector<Line> lines_;
};

}  // namespace malecon
