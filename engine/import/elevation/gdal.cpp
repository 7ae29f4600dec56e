#include "gdal.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <malecon/os/os.hpp>

namespace malecon {

void* gdal_symbol(const char* name) {
    void* symbol = os::symbol_in(MALECON_GDAL_LIBRARY, name);
    if (symbol == nullptr)
        throw InputError(
            fmt::format("Elevation files are read by GDAL, but {} cannot be loaded. Install it.",
                        MALECON_GDAL_LIBRARY));
    return symbol;
}

void start_gdal() {
    [[maybe_unused]] static const bool is_started = (MALECON_GDAL(GDALAllRegister)(), true);
}

}  // namespace malecon
