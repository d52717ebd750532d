# Compiles whole folders into the program, where core/embedded.h finds their files by path.
# Included, this defines sprawl_embed(); run with -P, it writes the C file.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    # FOLDERS are in the source tree. All that is in GENERATED goes in too, once the files in DEPENDS are made.
    function(sprawl_embed result)
        cmake_parse_arguments(PARSE_ARGV 1 embed "" GENERATED "FOLDERS;DEPENDS")
        list(TRANSFORM embed_FOLDERS APPEND "/*" OUTPUT_VARIABLE patterns)
        file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
        set(output ${PROJECT_BINARY_DIR}/generated/embedded_files.c)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} "-Dnames=${names}" -Dsource=${PROJECT_SOURCE_DIR} -Dgenerated=${embed_GENERATED}
                    -Doutput=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${names} ${embed_DEPENDS} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            VERBATIM)
        set(${result} ${output} PARENT_SCOPE)
    endfunction()
    return()
endif()

# Makes text safe between the double quotes of C or of the assembler.
function(escape variable)
    string(REGEX REPLACE "([\\\"])" "\\\\\\1" escaped "${${variable}}")
    set(${variable} "${escaped}" PARENT_SCOPE)
endfunction()

set(arrays "")
set(rows "")
set(index 0)

# The assembler reads each file itself. Its hash is in the text, so that a compiler cache sees when it changes.
function(embed_files root)
    foreach(name IN LISTS ARGN)
        set(path "${root}/${name}")
        file(SIZE "${path}" size)
        file(SHA1 "${path}" hash)
        escape(path)
        escape(path)
        escape(name)
        set(symbol sp_embedded_${index}_${hash})
        string(APPEND arrays
               "__asm__(\".pushsection .rodata\\n.balign 16\\n${symbol}:\\n\"\n"
               "        \".incbin \\\"${path}\\\"\\n.byte 0\\n.popsection\");\n"
               "extern const char ${symbol}[] __attribute__((visibility(\"hidden\")));\n")
        string(APPEND rows "    {\"${name}\", ${symbol}, ${size}},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    foreach(variable arrays rows index)
        set(${variable} "${${variable}}" PARENT_SCOPE)
    endforeach()
endfunction()

file(GLOB_RECURSE generated_names RELATIVE ${generated} ${generated}/*)
embed_files(${source} ${names})
embed_files(${generated} ${generated_names})
file(WRITE ${output}
     "#include \"core/embedded.h\"\n${arrays}const sp_embedded sp_embedded_files[] = {\n${rows}    {0},\n};\n")
