cmake_minimum_required(VERSION 3.25)
project(malecon VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Urban driving simulator that pays only for the cars in sight")

option(MALECON_APP "Build the program as well as the libraries" ${PROJECT_IS_TOP_LEVEL})
option(MALECON_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
set(MALECON_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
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
add_compile_options(-ffp-contract=off -fno-math-errno
                    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>")
if(MALECON_SANITIZE)
    add_compile_options(-O1 -g1 -fsanitize=${MALECON_SANITIZE} -fno-sanitize-recover=all)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${MALECON_SANITIZE})
endif()
if(MALECON_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
include(engine/dependencies.cmake)

# Headers that the project's own targets share. They are not installed, and promise nothing.
set(malecon_internals culling traffic engine)
list(TRANSFORM malecon_internals REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/internal")

# Gives a library its public name and the headers in its include/, and installs it.
function(publish name)
    add_library(malecon::${name} ALIAS malecon_${name})
    set_target_properties(malecon_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(malecon_${name} PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set(language c)
    if(NOT name STREQUAL "c")
        set(language cxx)
        target_compile_features(malecon_${name} PUBLIC cxx_std_20)
    endif()
    if(PROJECT_IS_TOP_LEVEL)
        install(TARGETS malecon_${name} EXPORT malecon-${language})
        install(DIRECTORY include/ TYPE INCLUDE)
    endif()
endfunction()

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
if(PROJECT_IS_TOP_LEVEL)
    include(app/package/package.cmake)
endif()
if(MALECON_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
