// Whether PVS cells that were baked earlier hold for a city as it is built now.
#pragma once

#include <malecon/culling/pvs.hpp>
#include <malecon/engine/city_plan.hpp>

namespace malecon {

/// Differs wherever the cells might: with anything in the scene, and with the baker.
std::uint64_t fingerprint_of(const PvsScene& scene, std::uint32_t baker = pvs_baker_version);

bool was_baked_for(const BakedPvs& baked, const PvsScene& scene,
                   std::uint32_t baker = pvs_baker_version);

}  // namespace malecon
