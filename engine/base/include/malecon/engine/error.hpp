#pragma once

#include <stdexcept>

namespace malecon {

/// Something that a user gave cannot be used. The message names it, the cause and the remedy.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace malecon
