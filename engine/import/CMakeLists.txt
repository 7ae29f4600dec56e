find_package(BZip2 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(geographiclib REQUIRED IMPORTED_TARGET geographiclib)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(malecon_import STATIC ${sources})
target_include_directories(malecon_import PUBLIC include PRIVATE ../city)
target_link_libraries(malecon_import
    PUBLIC malecon_engine
    PRIVATE fmt::fmt PkgConfig::geographiclib BZip2::BZip2 EXPAT::EXPAT pugixml::pugixml ZLIB::ZLIB)
precompile_headers(malecon_import fmt/format.h)
