# The program of exported games: all of the engine, since C scripts may call any of it, and none of the tools.

function(sprawl_add_player)
    set(objects $<TARGET_OBJECTS:sprawl_objects>)
    # From an archive, the linker takes only what playing needs.
    add_library(sprawl_player_parts STATIC "$<FILTER:${objects},INCLUDE,objects\\.dir[./]+src/(app|edit)/>")
    set_target_properties(sprawl_player_parts PROPERTIES LINKER_LANGUAGE CXX)

    add_executable(sprawl_player ${ARGN} "$<FILTER:${objects},EXCLUDE,objects\\.dir[./]+src/(app|edit|editor|remote)/>")
    target_include_directories(sprawl_player PRIVATE include src)
    target_compile_options(sprawl_player PRIVATE ${sprawl_source_warnings})
    target_link_libraries(sprawl_player PRIVATE sprawl_player_parts sprawl_importer_program sprawl_dependencies)
    set_target_properties(sprawl_player PROPERTIES OUTPUT_NAME sprawl-player LINKER_LANGUAGE CXX ENABLE_EXPORTS ON)

    if(UNIX)
        # The system's libraries come between the game's own and its spares (src/core/posix/bundle_libraries.c).
        set(own $ORIGIN/game-data/lib)
        set_target_properties(sprawl_player PROPERTIES BUILD_WITH_INSTALL_RPATH ON
            INSTALL_RPATH "${own}:/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}:/usr/lib64:/usr/lib:${own}/spare")
        # An RPATH, unlike a RUNPATH, also serves the libraries' own needs.
        target_link_options(sprawl_player PRIVATE LINKER:--disable-new-dtags)
    endif()
endfunction()
