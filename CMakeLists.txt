cmake_minimum_required(VERSION 3.25)
project(malecon VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Urban driving simulator that pays only for the cars in sight")

option(MALECON_APP "Build the program as well as the libraries" ${PROJECT_IS_TOP_LEVEL})
option(MALECON_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
set(MALECON_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(MALECON_PYTHON "Build the Python module, as pip does" OFF)
option(MALECON_FUZZ "Build the libFuzzer targets, with Clang" OFF)
set(MALECON_SHARED "" CACHE PATH "A folder with maps/ and sightlines/, to add the tests on real maps")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# Without fused multiply-adds, a seed gives the same drive on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math
                    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")  # these fire within doctest and libstdc++
    add_compile_options(-Wno-unknown-warning-option -Wno-c2y-extensions -Wno-deprecated-declarations)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # These fire wrongly: on any reference that a temporary hands out, and on copying a vector. And
    # what a newer library deprecates may have no successor in Debian 12's.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference> -Wno-stringop-overflow
                        -Wno-deprecated-declarations)
endif()
if(MALECON_SANITIZE)
    add_compile_options(-O1 -g1 -fsanitize=${MALECON_SANITIZE} -fno-sanitize-recover=all)
    # Checks on every pointer would take a third of the build. ASan finds what the first two would,
    # and the rooms that read binary files turn the third on again.
    add_compile_options(-fno-sanitize=null,object-size,alignment)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${MALECON_SANITIZE})
endif()
if(MALECON_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(os)
add_subdirectory(culling)
add_subdirectory(traffic)
add_subdirectory(engine)
if(MALECON_APP)
    add_subdirectory(app)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
endif()
if(MALECON_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
