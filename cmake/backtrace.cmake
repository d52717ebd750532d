# libbacktrace names the functions in a crash report. GCC carries it, among files that Clang must not see.

function(sprawl_find_backtrace)
    file(GLOB gcc_folders /usr/lib/gcc/${CMAKE_LIBRARY_ARCHITECTURE}/*)
    find_library(backtrace_library libbacktrace.a backtrace HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} ${gcc_folders} REQUIRED)
    get_filename_component(folder ${backtrace_library} DIRECTORY)
    find_file(backtrace_header backtrace.h HINTS ${folder}/include REQUIRED)
    configure_file(${backtrace_header} generated/backtrace/backtrace.h COPYONLY)
    set_source_files_properties(src/core/posix/crash_system.c PROPERTIES
                                COMPILE_OPTIONS -isystem${PROJECT_BINARY_DIR}/generated/backtrace)
    target_link_libraries(sprawl_dependencies INTERFACE ${backtrace_library})
endfunction()

if(UNIX)
    sprawl_find_backtrace()
endif()
