// Checks of what a session is given. All throw InputError, which names the field and its value.
#pragma once

#include <malecon/session/options.hpp>

namespace malecon {

void check_options(const SessionOptions& options);
void check_seat(const Seat& seat);
void check_input(const Input& input);

}  // namespace malecon
