# How the project's targets are made. docs/architecture.md says what each room holds.

# Parsing headers would take most of the time of a build. So the common ones are parsed once, and
# the files of a target are compiled as one. CMake's switches for both turn that off.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
file(CONFIGURE OUTPUT common_headers.cpp CONTENT "")
add_library(malecon_common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
set_target_properties(malecon_common_headers PROPERTIES UNITY_BUILD OFF)
target_link_libraries(malecon_common_headers PRIVATE glm::glm fmt::fmt)
set(headers algorithm array chrono cmath deque filesystem fstream functional map memory optional set
            span sstream string unordered_map variant vector fmt/format.h glm/glm.hpp)
list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
target_precompile_headers(malecon_common_headers PRIVATE ${headers})

function(use_common_headers target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    target_precompile_headers(${target} REUSE_FROM malecon_common_headers)
    target_compile_options(${target} PRIVATE -fPIC)  # as those were parsed, even for a program
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:glm::glm> $<BUILD_INTERFACE:fmt::fmt>)
endfunction()

# optimise(LEVEL TARGETS...): a release is at level 3, which only the tick and the PVS repay.
# Only GCC lets targets of different levels share a precompiled header.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-munroll-only-small-loops malecon_unrolls_small_loops)
if(malecon_unrolls_small_loops)  # from GCC 13 they must agree on these, which come with level 2
    add_compile_options(-munroll-only-small-loops -mvzeroupper)
endif()
function(optimise level)
    foreach(target ${ARGN})
        target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O${level}>)
    endforeach()
endfunction()

# add_room(NAME [USES rooms...] [NEEDS libraries...] [EXCEPT files...])
#
# Makes the folder NAME into the target room_NAME. Its headers are included as "NAME/file.hpp", and
# only by the rooms that use it: the folder is reached through a link, in a folder of its own.
function(add_room name)
    cmake_parse_arguments(PARSE_ARGV 1 room "" "" "USES;NEEDS;EXCEPT")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
    list(REMOVE_ITEM sources ${room_EXCEPT})
    add_library(room_${name} OBJECT ${sources})
    set(door ${CMAKE_CURRENT_BINARY_DIR}/rooms/${name})
    file(MAKE_DIRECTORY ${door})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${door}/${name} SYMBOLIC)
    target_include_directories(room_${name} PUBLIC ${door} ${name}/include)
    list(TRANSFORM room_USES PREPEND room_)
    target_link_libraries(room_${name} PUBLIC ${room_USES} ${room_NEEDS})
    use_common_headers(room_${name})
endfunction()

# publish(NAME EXPORT set FOLDERS folders...): gives malecon_NAME its public name and the headers in
# each folder's include/, and installs it.
function(publish name)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "EXPORT" "FOLDERS")
    add_library(malecon::${name} ALIAS malecon_${name})
    set_target_properties(malecon_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(malecon_${name} PUBLIC $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(NOT name STREQUAL "c")
        target_compile_features(malecon_${name} PUBLIC cxx_std_20)
    endif()
    foreach(folder ${library_FOLDERS})
        set(headers ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/include)
        target_include_directories(malecon_${name} PUBLIC $<BUILD_INTERFACE:${headers}>)
        if(PROJECT_IS_TOP_LEVEL)
            install(DIRECTORY ${headers}/ TYPE INCLUDE)
        endif()
    endforeach()
    if(PROJECT_IS_TOP_LEVEL)
        install(TARGETS malecon_${name} EXPORT malecon-${library_EXPORT})
    endif()
endfunction()

# add_rooms_library(NAME EXPORT set ROOMS rooms...): a static library of some rooms, published.
function(add_rooms_library name)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "EXPORT" "ROOMS")
    add_library(malecon_${name} STATIC)
    set(public)
    foreach(room ${library_ROOMS})
        target_sources(malecon_${name} PRIVATE $<TARGET_OBJECTS:room_${room}>)
        if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${room}/include)
            list(APPEND public ${room})
        endif()
    endforeach()
    publish(${name} EXPORT ${library_EXPORT} FOLDERS ${public})
endfunction()
