file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(malecon_culling STATIC ${sources})
target_include_directories(malecon_culling PUBLIC include)
target_link_libraries(malecon_culling PUBLIC glm::glm Threads::Threads)
