find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SDL2 REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tinyobjloader REQUIRED IMPORTED_TARGET tinyobjloader)
find_program(MALECON_GLAD glad REQUIRED)
find_file(MALECON_FONT Lato-Medium.ttf PATHS /usr/share/fonts/truetype/lato REQUIRED)

set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${MALECON_GLAD} --quiet --reproducible --api gl:core=3.3
            --extensions=GL_EXT_texture_filter_anisotropic
            --out-path ${glad_dir} c)
add_library(glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)

# All but main(), so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(malecon_app STATIC ${sources})
target_include_directories(malecon_app PUBLIC . ${malecon_internals})
target_compile_definitions(malecon_app
    PRIVATE MALECON_VERSION="${PROJECT_VERSION}" MALECON_FONT="${MALECON_FONT}"
    MALECON_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")
target_link_libraries(malecon_app
    PUBLIC malecon::import fmt::fmt glad SDL2::SDL2
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json pugixml::pugixml TBB::tbb tomlplusplus::tomlplusplus
            PkgConfig::imgui PkgConfig::stb PkgConfig::tinyobjloader)

precompile_headers(malecon_app fmt/format.h fstream future variant SDL.h glad/gl.h)

add_executable(malecon main.cpp)
target_link_libraries(malecon PRIVATE malecon_app)
set_target_properties(malecon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Until it is installed, the program finds its data beside itself.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/data)
foreach(folder assets shaders)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/data/${folder} SYMBOLIC)
endforeach()
