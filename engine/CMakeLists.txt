find_package(tomlplusplus REQUIRED)
find_package(FlatBuffers REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(malecon_bullet REQUIRED QUIET IMPORTED_TARGET bullet)

# Every room may use the three libraries, with the headers that they do not install.
add_library(room_libraries INTERFACE)
target_link_libraries(room_libraries INTERFACE malecon::os malecon::culling malecon::traffic TBB::tbb)
target_include_directories(room_libraries INTERFACE ../culling/internal ../traffic/internal)

add_room(base USES libraries
         NEEDS tomlplusplus::tomlplusplus PkgConfig::malecon_libxxhash PkgConfig::malecon_libzstd)
add_room(city USES base NEEDS PkgConfig::malecon_geos)
add_room(mesh USES city)
add_room(generate USES city)
add_room(import USES city NEEDS PkgConfig::malecon_geographiclib pugixml::pugixml)
add_room(style USES import)
add_room(town USES style mesh)
add_room(sight USES mesh)
add_room(sim USES sight)
add_room(vehicle USES city NEEDS PkgConfig::malecon_bullet)
add_room(scenario USES town sim vehicle)
add_room(session USES scenario NEEDS flatbuffers::flatbuffers nlohmann_json::nlohmann_json)
add_room(agent USES session)
add_room(study USES session)
add_room(edit USES study)

# GDAL is not linked, but loaded by its name when it is needed.
find_package(GDAL REQUIRED)
file(REAL_PATH ${GDAL_LIBRARY} gdal_file)
string(REGEX MATCH "[^/]*\\.so\\.[0-9]+" gdal_name ${gdal_file})
set(MALECON_GDAL_LIBRARY ${gdal_name} PARENT_SCOPE)
target_include_directories(room_import SYSTEM PRIVATE ${GDAL_INCLUDE_DIRS})
target_compile_definitions(room_import PRIVATE MALECON_GDAL_LIBRARY="${gdal_name}")

if(MALECON_SANITIZE MATCHES undefined)
    foreach(room import session)
        target_compile_options(room_${room} PRIVATE -fsanitize=alignment -fno-sanitize-recover=all)
    endforeach()
endif()
optimise(2 room_city room_mesh room_import room_vehicle room_agent)
optimise(1 room_base room_generate room_style room_town room_scenario room_session room_study room_edit)
# Apart, so that only a program that reads TOML needs its library.
set_source_files_properties(base/toml_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(schema ${CMAKE_CURRENT_SOURCE_DIR}/session/drive_file/drive.fbs)
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/drive_generated.h DEPENDS ${schema}
    COMMAND flatbuffers::flatc --cpp --gen-object-api -o ${generated} ${schema})
add_custom_target(drive_schema DEPENDS ${generated}/drive_generated.h)
add_dependencies(room_session drive_schema)
target_include_directories(room_session SYSTEM PUBLIC ${generated})

set(cars ${PROJECT_SOURCE_DIR}/assets/cars.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cars})
file(READ ${cars} cars_text)
file(CONFIGURE OUTPUT ${generated}/cars_toml.inc CONTENT "R\"toml(@cars_text@)toml\"" @ONLY)
target_include_directories(room_vehicle SYSTEM PRIVATE ${generated})

file(GLOB styles CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/styles/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${styles})
foreach(style ${styles})
    cmake_path(GET style STEM style_name)
    file(READ ${style} style_text)
    string(APPEND styles_text "{\"${style_name}\", R\"toml(${style_text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${generated}/styles_toml.inc CONTENT "@styles_text@" @ONLY)
target_include_directories(room_style SYSTEM PRIVATE ${generated})

add_rooms_library(engine EXPORT cxx ROOMS base city mesh generate sight sim)
target_link_libraries(malecon_engine
    PUBLIC malecon::culling malecon::traffic
    PRIVATE fmt::fmt PkgConfig::malecon_geos PkgConfig::malecon_libxxhash PkgConfig::malecon_libzstd TBB::tbb)

add_rooms_library(import EXPORT cxx ROOMS import)
target_link_libraries(malecon_import
    PUBLIC malecon::engine
    PRIVATE fmt::fmt PkgConfig::malecon_geographiclib BZip2::BZip2 EXPAT::EXPAT pugixml::pugixml ZLIB::ZLIB TBB::tbb)

add_rooms_library(session EXPORT session ROOMS style town vehicle scenario session agent study edit)
target_link_libraries(malecon_session PUBLIC malecon::import PRIVATE fmt::fmt tomlplusplus::tomlplusplus
    PkgConfig::malecon_bullet TBB::tbb)

add_subdirectory(c)
add_subdirectory(python)
