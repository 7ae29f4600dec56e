cmake_minimum_required(VERSION 3.25)
project(town LANGUAGES C CXX)

set(MALECON_GIT "" CACHE STRING "A git URL to build Malecón from, in place of an installed one")
if(MALECON_GIT)
    include(FetchContent)
    FetchContent_Declare(malecon GIT_REPOSITORY ${MALECON_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(malecon)
else()
    find_package(malecon 0.1 REQUIRED)
endif()

add_executable(town town.cpp)
target_link_libraries(town PRIVATE malecon::engine)

add_executable(play play.cpp)
target_link_libraries(play PRIVATE malecon::session)

add_executable(town_c town.c)
target_link_libraries(town_c PRIVATE malecon::c)

add_executable(viewer viewer.c canvas.c)
target_link_libraries(viewer PRIVATE malecon::c m)
