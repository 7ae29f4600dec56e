#pragma once

#include <filesystem>

#include "city/city.hpp"

namespace malecon {

/// Writes every static triangle, Y up, and returns their number. Throws InputError.
std::uint64_t write_obj(const City& city, const std::filesystem::path& path);

}  // namespace malecon
