find_package(TBB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp idm/*.cpp)
add_library(malecon_traffic STATIC ${sources})
target_include_directories(malecon_traffic PUBLIC include)
target_link_libraries(malecon_traffic PUBLIC glm::glm PRIVATE TBB::tbb)
precompile_headers(malecon_traffic)
