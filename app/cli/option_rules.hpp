// What follows from several options, and which cannot go together.
#pragma once

#include <functional>

#include "request.hpp"

namespace malecon {

/// Whether the command line has an option of that name.
using IsGiven = std::function<bool(const char*)>;

struct Clash {
    std::string option;
    std::string reason;
};

void complete(Request& request, const IsGiven& is_given);
/// What no single option shows to be wrong with a request that is complete.
std::optional<Clash> clash_in(const Request& request, const IsGiven& is_given);

}  // namespace malecon
