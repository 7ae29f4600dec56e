find_package(TBB REQUIRED)
pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos)

file(GLOB sources CONFIGURE_DEPENDS *.cpp city/*.cpp)
add_library(malecon_engine STATIC ${sources})
target_include_directories(malecon_engine PUBLIC include)
target_link_libraries(malecon_engine
    PUBLIC malecon_culling malecon_traffic
    PRIVATE fmt::fmt PkgConfig::geos TBB::tbb)

add_subdirectory(import)
