find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SDL2 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tinyobjloader REQUIRED IMPORTED_TARGET tinyobjloader)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(pango REQUIRED IMPORTED_TARGET pangocairo)
set_property(TARGET PkgConfig::pango PROPERTY INTERFACE_COMPILE_OPTIONS)  # -pthread would spoil the common headers
find_package(meshoptimizer REQUIRED)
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

add_room(text USES study NEEDS nlohmann_json::nlohmann_json SDL2::SDL2)
add_room(render USES mesh session NEEDS glad SDL2::SDL2 PkgConfig::stb PkgConfig::tinyobjloader
         PkgConfig::tinygltf meshoptimizer::meshoptimizer PkgConfig::pango)
add_room(desktop USES render text NEEDS PkgConfig::imgui)
add_room(editor USES desktop edit)
add_room(bench USES editor)
add_room(report USES text)
add_room(cli USES bench report NEEDS CLI11::CLI11 EXCEPT cli/main.cpp)
optimise(1 room_text room_render room_desktop room_editor room_bench room_report room_cli)
# CLI11 takes the longest of all, so it begins while the common headers are still being parsed.
set_source_files_properties(cli/command_line.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)
target_compile_definitions(room_desktop PRIVATE MALECON_FONT="${MALECON_FONT}")
target_compile_definitions(room_bench PUBLIC MALECON_VERSION="${PROJECT_VERSION}"
    PRIVATE MALECON_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")

# All but main(), so that tests can link it.
add_library(malecon_app STATIC)
target_link_libraries(malecon_app
    PUBLIC room_text room_render room_desktop room_editor room_bench room_report room_cli malecon::session)

add_executable(malecon cli/main.cpp)
target_link_libraries(malecon PRIVATE malecon_app)
use_common_headers(malecon)
set_target_properties(malecon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Until it is installed, the program finds its data beside itself.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/data)
foreach(folder assets shaders)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/data/${folder} SYMBOLIC)
endforeach()
