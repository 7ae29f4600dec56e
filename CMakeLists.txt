cmake_minimum_required(VERSION 3.25)
project(malecon VERSION 0.1.0 LANGUAGES C CXX)

option(MALECON_APP "Build the program as well as the libraries" ON)
option(MALECON_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MALECON_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MALECON_FUZZ "Build the libFuzzer targets, with Clang" OFF)
set(MALECON_SHARED "" CACHE PATH "A folder with maps/ and sightlines/, to add the tests on real maps")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# Without fused multiply-adds, a seed gives the same drive on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno
                    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>")
if(MALECON_SANITIZE)
    add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
if(MALECON_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)

# Parsing these takes most of the time of a build.
function(precompile_headers target)
    set(headers algorithm array chrono cmath filesystem functional map memory optional span string
                vector glm/glm.hpp ${ARGN})
    list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
    target_precompile_headers(${target} PRIVATE ${headers})
endfunction()

add_subdirectory(culling)
add_subdirectory(traffic)
add_subdirectory(engine)
if(MALECON_APP)
    add_subdirectory(app)
endif()
if(MALECON_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
