# Compiles whole folders into the program, where core/embedded.h finds their files by path.
# Included, this defines sprawl_embed(); run with -P, it writes the C file.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(sprawl_embed result)
        list(TRANSFORM ARGN APPEND "/*" OUTPUT_VARIABLE patterns)
        file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
        set(output ${PROJECT_BINARY_DIR}/generated/embedded_files.c)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} "-Dnames=${names}" -Doutput=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${names} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
            VERBATIM)
        set(${result} ${output} PARENT_SCOPE)
    endfunction()
    return()
endif()

set(arrays "")
set(rows "")
set(index 0)
foreach(name IN LISTS names)
    file(READ ${name} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char file_${index}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", (const char *)file_${index}, sizeof file_${index} - 1},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${output}
     "#include \"core/embedded.h\"\n${arrays}const sp_embedded sp_embedded_files[] = {\n${rows}    {0},\n};\n")
