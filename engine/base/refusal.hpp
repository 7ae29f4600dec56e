#pragma once

#include <malecon/engine/error.hpp>

#include <filesystem>

namespace malecon {

/// Throws InputError: "`path` `cause`. `remedy`."
[[noreturn]] inline void refuse_file(const std::filesystem::path& path, std::string_view cause,
                                     std::string_view remedy) {
    throw InputError(
        path.string().append(" ").append(cause).append(". ").append(remedy).append("."));
}

}  // namespace malecon
