include(GNUInstallDirs)

install(TARGETS sprawl sprawl_library)
install(DIRECTORY include/sprawl TYPE INCLUDE)

# The file finds the prefix from its own place, so `cmake --install --prefix` and moving the tree both work.
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sprawl.pc.in sprawl.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sprawl.pc DESTINATION ${pkgconfig_dir})
