find_package(doctest REQUIRED)
include(doctest)
configure_file(.clang-tidy .clang-tidy COPYONLY)  # for the files that gather the tests into one

# Through this a test reaches the headers of every room, and takes in none of their objects twice.
add_library(all_rooms INTERFACE)
target_link_libraries(all_rooms INTERFACE room_generate room_mesh room_agent room_study room_edit malecon::session)

add_library(test_scenes STATIC
    support/allocations.cpp support/main.cpp support/marshal.cpp support/osm_sketch.cpp
    support/scenes.cpp support/scratch.cpp)
set_source_files_properties(support/allocations.cpp support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test_scenes PUBLIC .)
target_compile_definitions(test_scenes PUBLIC
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS MALECON_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_scenes PUBLIC all_rooms doctest::doctest)
use_common_headers(test_scenes)

# Those of a higher cost begin first, so that no long test is left to run alone at the end.
function(add_tests name cost)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE test_scenes)
    optimise(1 ${name})
    use_common_headers(${name})
    doctest_discover_tests(${name} PROPERTIES COST ${cost})
endfunction()

add_tests(library_tests 1 culling/*.cpp traffic/*.cpp engine/*.cpp)
target_include_directories(library_tests PRIVATE ../traffic)
set(random_edits 1000)
if(MALECON_SANITIZE)
    set(random_edits 300)  # all of them would take over three minutes
endif()
target_compile_definitions(library_tests PRIVATE MALECON_RANDOM_EDITS=${random_edits})

add_executable(c_test engine/c/interface_test.c)
target_link_libraries(c_test PRIVATE malecon::c m)
set_target_properties(c_test PROPERTIES UNITY_BUILD OFF)
add_test(NAME "the C interface drives a town and reports errors" COMMAND c_test)

add_executable(c_library_test engine/c/library_test.c)
target_link_libraries(c_library_test PRIVATE malecon::c m)
set_target_properties(c_library_test PROPERTIES UNITY_BUILD OFF)
add_test(NAME "the C interface has cities and sessions" COMMAND c_library_test ${PROJECT_SOURCE_DIR})

# Here only so that they are linted. The next test builds them as a user would.
add_library(examples OBJECT EXCLUDE_FROM_ALL
    ../docs/example/play.cpp ../docs/example/town.cpp ../docs/example/town.c
    ../docs/example/viewer.c ../docs/example/canvas.c)
set_target_properties(examples PROPERTIES UNITY_BUILD OFF)
target_link_libraries(examples PRIVATE malecon::session malecon::c)
if(MALECON_APP AND NOT MALECON_SANITIZE)
    add_test(NAME "the installed program and libraries work from elsewhere"
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/use_installed.sh ${PROJECT_BINARY_DIR} ${MALECON_SHARED})
endif()

# Always compiled, so that they keep up with the code; linked only with libFuzzer.
foreach(name tag_values city_records)
    if(MALECON_FUZZ)
        add_executable(fuzz_${name} fuzz/${name}.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT fuzz/${name}.cpp)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE all_rooms)
    use_common_headers(fuzz_${name})
endforeach()

if(MALECON_APP)
    find_package(nlohmann_json REQUIRED)
    pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
    add_library(test_program STATIC support/pictures.cpp support/program.cpp)
    optimise(1 test_program)
    use_common_headers(test_program)
    target_compile_definitions(test_program PUBLIC MALECON_PROGRAM="$<TARGET_FILE:malecon>")
    target_link_libraries(test_program
        PUBLIC test_scenes malecon_app PRIVATE nlohmann_json::nlohmann_json PkgConfig::stb)
    add_dependencies(test_program malecon)

    set(rooms engine/base engine/city engine/mesh engine/generate engine/import engine/style engine/town engine/sight engine/sim
              engine/vehicle engine/scenario engine/session engine/agent engine/study engine/edit app/text app/render app/desktop app/editor app/bench app/report app/cli)
    list(TRANSFORM rooms REPLACE "(.+/(.+))" "\\1=$<JOIN:$<TARGET_PROPERTY:room_\\2,INCLUDE_DIRECTORIES>,:>")
    add_test(NAME "no room can include one that comes after it"
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/rooms.sh ${CMAKE_CXX_COMPILER} ${rooms})

    add_tests(app_tests 3 app/*.cpp)
    target_link_libraries(app_tests PRIVATE test_program)
    set_target_properties(app_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})  # by the data

    if(MALECON_SHARED)
        add_tests(map_tests 2 maps/*.cpp)
        target_link_libraries(map_tests PRIVATE test_program)
        target_compile_definitions(map_tests PRIVATE MALECON_SHARED="${MALECON_SHARED}")
        set_target_properties(map_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    endif()
endif()
