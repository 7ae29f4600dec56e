#pragma once

#include <map>
#include <string>
#include <vector>

namespace malecon {

/// Counts what was guessed or dropped, by kind.
class Warnings {
public:
    /// `what` describes the things counted, as in "Buildings with no height".
    void count(const std::string& what) { ++counts_[what]; }
    void append_to(std::vector<std::string>& lines) const {
        for (const auto& [what, count] : counts_)
            lines.push_back(std::string(what).append(": ").append(std::to_string(count)));
    }

private:
    std::map<std::string, int> counts_;
};

}  // namespace malecon
