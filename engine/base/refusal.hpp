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

/// For an XML file, at a place in it.
[[noreturn]] inline void refuse_encoding(const std::filesystem::path& path,
                                         const std::string& where) {
    refuse_file(path, "has text that is not UTF-8 (" + where + "), such as windows-1252",
                R"(Save it in the encoding UTF-8, with encoding="UTF-8" in its first line)");
}

}  // namespace malecon
