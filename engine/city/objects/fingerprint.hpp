// Whether PVS cells that were baked earlier hold for a city as it is built now.
#pragma once

#include <malecon/culling/pvs.hpp>

namespace malecon {

/// Differs wherever the cells might: with anything in the scene, and with the baker, whose
/// version also stands for the way in which blocks are fused.
std::uint64_t fingerprint_of(const PvsScene& scene, std::uint32_t baker = pvs_baker_version);

}  // namespace malecon
