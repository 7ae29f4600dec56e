find_package(doctest REQUIRED)
include(doctest)

add_library(test_scenes STATIC main.cpp allocations.cpp marshal.cpp scenes.cpp scratch.cpp)
target_include_directories(test_scenes PUBLIC . ${malecon_internals})
target_compile_definitions(test_scenes PUBLIC
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS MALECON_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_scenes PUBLIC malecon::import doctest::doctest fmt::fmt)

function(add_tests name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE test_scenes)
    if(NOT MALECON_SANITIZE)
        target_compile_options(${name} PRIVATE -O1)  # they build in half the time
    endif()
    precompile_headers(${name} doctest/doctest.h fmt/format.h)
    doctest_discover_tests(${name})
endfunction()

add_tests(library_tests culling/*.cpp traffic/*.cpp engine/*.cpp)
target_include_directories(library_tests PRIVATE ../traffic ../engine ../engine/import)
target_link_libraries(library_tests PRIVATE TBB::tbb)

add_executable(c_test engine/c/interface_test.c)
target_link_libraries(c_test PRIVATE malecon::c m)
add_test(NAME "the C interface drives a town and reports errors" COMMAND c_test)

# Here only so that they are linted. The next test builds them as a user would.
add_library(examples OBJECT EXCLUDE_FROM_ALL ../docs/example/town.cpp ../docs/example/town.c)
target_link_libraries(examples PRIVATE malecon::engine malecon::c)
if(MALECON_APP AND NOT MALECON_SANITIZE)
    add_test(NAME "the installed program and libraries work from elsewhere"
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/use_installed.sh ${PROJECT_BINARY_DIR})
endif()

# Always compiled, so that they keep up with the code; linked only with libFuzzer.
foreach(name tag_values city_records)
    if(MALECON_FUZZ)
        add_executable(fuzz_${name} fuzz/${name}.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT fuzz/${name}.cpp)
    endif()
    target_include_directories(fuzz_${name} PRIVATE ${malecon_internals} ../engine/city ../engine/import)
    target_link_libraries(fuzz_${name} PRIVATE malecon::import)
endforeach()

if(MALECON_APP)
    find_package(nlohmann_json REQUIRED)
    pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
    add_library(test_program STATIC pictures.cpp program.cpp)
    target_compile_definitions(test_program PUBLIC MALECON_PROGRAM="$<TARGET_FILE:malecon>")
    target_link_libraries(test_program
        PUBLIC test_scenes malecon_app PRIVATE nlohmann_json::nlohmann_json PkgConfig::stb)
    add_dependencies(test_program malecon)

    add_tests(app_tests app/*.cpp)
    target_link_libraries(app_tests PRIVATE test_program)
    set_target_properties(app_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})  # by the data

    if(MALECON_SHARED)
        add_tests(map_tests maps/*.cpp)
        target_link_libraries(map_tests PRIVATE test_program)
        target_compile_definitions(map_tests PRIVATE MALECON_SHARED="${MALECON_SHARED}")
        set_target_properties(map_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
        target_include_directories(map_tests PRIVATE ../engine/city)
    endif()
endif()
