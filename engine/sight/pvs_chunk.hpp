// A square of 8 by 8 PVS cells, packed. Neighbours see much the same, so each object and each tile
// of ground is listed once for them all.
#pragma once

#include <malecon/culling/pvs.hpp>

#include <string>

namespace malecon {

constexpr int chunk_side = 8;

/// Row by row; not all need be there.
using PvsChunk = std::array<std::optional<PvsCell>, std::size_t{chunk_side} * chunk_side>;

std::string pack(const PvsChunk& chunk);
/// One cell, if the chunk has it. Throws BadBytes if any part of the chunk does not suit `scene`.
std::optional<PvsCell> unpack(std::string_view packed, std::size_t slot, const PvsScene& scene);

}  // namespace malecon
