find_package(TBB REQUIRED)
pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB sources CONFIGURE_DEPENDS *.cpp city/*.cpp)
add_library(malecon_engine STATIC ${sources})
target_include_directories(malecon_engine PUBLIC include)
target_link_libraries(malecon_engine
    PUBLIC malecon_culling malecon_traffic
    PRIVATE fmt::fmt PkgConfig::geos PkgConfig::xxhash PkgConfig::zstd TBB::tbb)
precompile_headers(malecon_engine condition_variable fmt/format.h thread unordered_map)

add_subdirectory(import)
