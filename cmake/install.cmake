include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS sprawl)
install(TARGETS sprawl_player DESTINATION libexec/sprawl)
install(TARGETS sprawl_library EXPORT sprawl INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sprawl TYPE INCLUDE)

# The file finds the prefix from its own place, so `cmake --install --prefix` and moving the tree both work.
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sprawl.pc.in sprawl.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sprawl.pc DESTINATION ${pkgconfig_dir})

# find_package(sprawl) gives sprawl::sprawl.
set(cmake_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sprawl)
install(EXPORT sprawl NAMESPACE sprawl:: FILE sprawl-config.cmake DESTINATION ${cmake_dir})
write_basic_package_version_file(sprawl-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/sprawl-config-version.cmake DESTINATION ${cmake_dir})

install(FILES packaging/sprawl.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/sprawl.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs ${generated_assets}/licences TYPE DOC)

# The program writes these itself, from the tables of its commands.
function(sprawl_install_reference kind name folder)
    set(file ${PROJECT_BINARY_DIR}/generated/${name})
    install(CODE "execute_process(COMMAND [[$<TARGET_FILE:sprawl>]] reference ${kind} OUTPUT_FILE [[${file}]]
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${folder})
endfunction()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    sprawl_install_reference(man sprawl.1 ${CMAKE_INSTALL_MANDIR}/man1)
    sprawl_install_reference(bash sprawl ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
