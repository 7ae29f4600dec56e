#include "gdal.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <malecon/engine/error.hpp>

namespace malecon {

void* gdal_symbol(const char* name) {
    static void* const library = dlopen(MALECON_GDAL_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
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
