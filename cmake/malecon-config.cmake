# Gives malecon::c and, to a C++ project, malecon::engine, ::traffic, ::culling and ::import. Where
# toml++ and Bullet are installed, it also gives malecon::session.
include(${CMAKE_CURRENT_LIST_DIR}/malecon-c.cmake)
if(CMAKE_CXX_COMPILER_LOADED AND NOT malecon_FIND_COMPONENTS STREQUAL "c")
    include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/malecon-cxx.cmake)
    find_package(tomlplusplus QUIET)
    pkg_check_modules(malecon_bullet QUIET IMPORTED_TARGET bullet)
    if(tomlplusplus_FOUND AND malecon_bullet_FOUND)
        include(${CMAKE_CURRENT_LIST_DIR}/malecon-session.cmake)
    endif()
endif()
