# The importer is a small program of its own, and the only one that links Assimp. The engine carries its bytes, so
# that it needs no file beside it (src/formats/models/import.h).
# Included, this defines sprawl_add_importer(); run with -P, it writes the C file that holds the program.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(sprawl_add_importer)
        # From an archive, the linker takes only what the importer uses.
        add_library(sprawl_importer_parts STATIC
            "$<FILTER:$<TARGET_OBJECTS:sprawl_objects>,INCLUDE,/src/(core|model|formats)/>")
        set_target_properties(sprawl_importer_parts PROPERTIES LINKER_LANGUAGE CXX)

        add_executable(sprawl_importer ${ARGN})
        target_include_directories(sprawl_importer PRIVATE include src)
        target_compile_options(sprawl_importer PRIVATE ${sprawl_source_warnings})
        target_link_libraries(sprawl_importer PRIVATE sprawl_importer_parts sprawl_dependencies PkgConfig::assimp)
        target_link_options(sprawl_importer PRIVATE -s)
        set_target_properties(sprawl_importer PROPERTIES LINKER_LANGUAGE CXX)

        set(output ${PROJECT_BINARY_DIR}/generated/importer_program.c)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:sprawl_importer> -Doutput=${output}
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS sprawl_importer ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            VERBATIM)
        add_library(sprawl_importer_program STATIC ${output})
        target_link_libraries(sprawl_objects INTERFACE sprawl_importer_program)
    endfunction()
    return()
endif()

file(SHA256 ${program} checksum)
file(SIZE ${program} size)
file(WRITE ${output} "#include <stdint.h>
const char sp_importer_checksum[] = \"${checksum}\";
const uint64_t sp_importer_program_size = ${size};
__asm__(\".pushsection .rodata; .global sp_importer_program; .hidden sp_importer_program;\"
        \"sp_importer_program: .incbin \\\"${program}\\\"; .popsection\");
")
