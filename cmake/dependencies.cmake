# What the libraries link with, for this build and for those that find them installed.
foreach(package PkgConfig Threads glm fmt TBB BZip2 EXPAT pugixml ZLIB)
    find_package(${package} REQUIRED)
endforeach()
foreach(module geos libxxhash libzstd geographiclib)
    pkg_check_modules(malecon_${module} REQUIRED QUIET IMPORTED_TARGET ${module})
endforeach()
