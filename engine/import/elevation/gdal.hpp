// The part of GDAL that we call. It takes a tenth of a second to load, with a hundred libraries of
// its own, so that waits until an elevation file is read.
#pragma once

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <gdal_alg.h>
#include <gdal_utils.h>

namespace malecon {

/// Loads it and its drivers, once, from any thread. Throws InputError if it is not installed.
void start_gdal();
/// Throws InputError if GDAL is not installed.
void* gdal_symbol(const char* name);

}  // namespace malecon

/// Stands in for the name of one of GDAL's functions.
#define MALECON_GDAL(function) (reinterpret_cast<decltype(&(function))>(gdal_symbol(#function)))
