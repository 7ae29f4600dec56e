# Shared, and whole in itself, so that any language can load it.
add_library(malecon_c SHARED malecon.cpp)
publish(c EXPORT c FOLDERS .)
set_target_properties(malecon_c PROPERTIES OUTPUT_NAME malecon VERSION ${PROJECT_VERSION} SOVERSION 0
                      UNITY_BUILD OFF)
target_link_libraries(malecon_c PRIVATE malecon::import)
target_link_options(malecon_c PRIVATE LINKER:--exclude-libs,ALL)
