// Drives a scenario with a simulated driver, to find what would spoil it for a participant.
#pragma once

#include <malecon/session/session.hpp>

#include "scenario/scenario.hpp"

namespace malecon {

struct Rehearsal {
    Assessment assessment;
    std::vector<std::string> faults;  // each a sentence
};

/// Those that were never seen, or not when their reveals ask.
std::vector<std::string> faults_of_hazards(const Scenario& scenario,
                                           std::span<const Reaction> reactions);

/// `pace` is in metres a second. `stage` must have a scenario.
Rehearsal rehearse(const Stage& stage, float pace);

}  // namespace malecon
