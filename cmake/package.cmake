# What is installed beside the libraries, and the .deb that holds it all.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/malecon)
write_basic_package_version_file(malecon-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/malecon-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/malecon-config-version.cmake
        DESTINATION ${config_folder})
foreach(set c cxx session)
    install(EXPORT malecon-${set} NAMESPACE malecon:: DESTINATION ${config_folder})
endforeach()
install(FILES README.md README.es.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC PATTERN take EXCLUDE)

if(MALECON_APP)
    # The program looks for its data from where it is, so these two places are fixed.
    install(TARGETS malecon DESTINATION bin)
    install(DIRECTORY assets shaders DESTINATION share/malecon PATTERN *.py EXCLUDE)
    install(FILES app/package/malecon.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES app/package/malecon.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Malecón developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Drive through an OpenStreetMap, SUMO or OpenDRIVE city among as many as a million cars.
With the traffic as a library for C++ and C.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What is opened as the program runs, and so cannot be found in the binary.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libegl-mesa0, libgl1-mesa-dri, fonts-lato")
string(REGEX REPLACE "\\.so\\." "" CPACK_DEBIAN_PACKAGE_RECOMMENDS ${MALECON_GDAL_LIBRARY})
string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", ffmpeg, fonts-noto-core, fonts-noto-cjk")
# To build against the C++ libraries.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pkg-config, libglm-dev, libfmt-dev, libtbb-dev, libgeos-dev, libbullet-dev, \
libzstd-dev, libxxhash-dev, libgeographiclib-dev, libexpat1-dev, libpugixml-dev, zlib1g-dev, libbz2-dev, \
libtomlplusplus-dev")
include(CPack)
