# Shared, and whole in itself, so that any language can load it.
add_library(malecon_c SHARED calls.cpp city.cpp plan.cpp session.cpp world.cpp)
publish(c EXPORT c FOLDERS .)
set_target_properties(malecon_c PROPERTIES OUTPUT_NAME malecon VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_libraries(malecon_c PRIVATE malecon::session)
target_link_options(malecon_c PRIVATE LINKER:--exclude-libs,ALL)
use_common_headers(malecon_c)
optimise(1 malecon_c)
