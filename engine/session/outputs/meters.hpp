// The running totals behind a session's figures.
#pragma once

#include <malecon/session/session.hpp>

#include "samples.hpp"

namespace malecon {

class Meters {
public:
    /// Asking for the share of the `buildings_hidden` is slow, so it does so only now and then.
    void add(const Frame& frame, bool is_measured,
             const std::function<std::optional<float>()>& buildings_hidden);
    SessionFigures figures() const;

private:
    Tally step_ms_;
    Tally awake_;
    Tally drawn_;
    Tally people_drawn_;
    std::uint64_t people_hit_ = 0;
    Tally objects_;
    Tally buildings_hidden_;
    double pvs_wait_ms_ = 0;
    std::uint64_t relocations_ = 0;
    Tick longest_wait_ = 0;
};

}  // namespace malecon
