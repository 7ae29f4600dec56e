file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(malecon_import STATIC ${sources})
publish(import)
target_link_libraries(malecon_import
    PUBLIC malecon::engine
    PRIVATE fmt::fmt PkgConfig::malecon_geographiclib BZip2::BZip2 EXPAT::EXPAT pugixml::pugixml ZLIB::ZLIB)
target_include_directories(malecon_import PRIVATE ${malecon_internals} ../city)
precompile_headers(malecon_import fmt/format.h)
