#pragma once

#include <string>

namespace malecon {

/// On standard error: redrawn in place on a terminal, and in a log, a line for each tenth.
class ProgressBar {
public:
    explicit ProgressBar(std::string label) : label_(std::move(label)) {}
    /// `share` rises to 1.
    void operator()(float share);

private:
    std::string label_;
    int shown_ = -1;  // per cent
};

}  // namespace malecon
