// Gives a map the ground that elevation files describe: the two halves of `add_terrain`.
#pragma once

#include "raster.hpp"

namespace malecon {

std::vector<Raster> rasters_in(std::span<const std::filesystem::path> files);
void lay_on(CityPlan& plan, std::span<const Raster> rasters);

}  // namespace malecon
