// A SUMO signal program, as the light of each of its links.
#pragma once

#include "sumo_file.hpp"

namespace malecon {

/// Gives a connection the light and the rank of its `link` in `program`. False if that is never
/// green.
bool set_signal(Connection& connection, const SumoFile& file, pugi::xml_node program,
                std::size_t link, Warnings& warnings);

}  // namespace malecon
