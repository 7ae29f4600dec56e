#pragma once

#include <new>
#include <system_error>

namespace malecon {

/// What to tell a user. It needs no memory, and lasts as `error` does.
inline const char* message_of(const std::exception& error) {
    const auto* of_system = dynamic_cast<const std::system_error*>(&error);
    const bool lacks_memory =
        dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
        (of_system != nullptr && (of_system->code() == std::errc::not_enough_memory ||
                                  of_system->code() == std::errc::resource_unavailable_try_again));
    return lacks_memory ? "There is not enough memory. Give fewer --cars, or a smaller area with "
                          "--bbox, or close other programs."
                        : error.what();
}

}  // namespace malecon
