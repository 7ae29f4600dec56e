file(GLOB sources CONFIGURE_DEPENDS *.cpp city/*.cpp)
add_library(malecon_engine STATIC ${sources})
publish(engine)
target_link_libraries(malecon_engine
    PUBLIC malecon::culling malecon::traffic
    PRIVATE fmt::fmt PkgConfig::malecon_geos PkgConfig::malecon_libxxhash PkgConfig::malecon_libzstd TBB::tbb)
target_include_directories(malecon_engine PRIVATE ${malecon_internals})
precompile_headers(malecon_engine condition_variable fmt/format.h thread unordered_map)

add_subdirectory(import)
add_subdirectory(c)
