# Generates the starter kit (tools/kit) into FOLDER/kit, and names the file that is touched each time it does.

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

function(sprawl_generate_kit stamp folder)
    file(GLOB_RECURSE generator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/kit/*.py)
    add_custom_command(
        OUTPUT ${folder}.stamp
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}/kit
        COMMAND Python3::Interpreter -B -m kit ${folder}/kit
        COMMAND ${CMAKE_COMMAND} -E touch ${folder}.stamp
        DEPENDS ${generator}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools
        COMMENT "Generating the starter kit"
        VERBATIM)
    set(${stamp} ${folder}.stamp PARENT_SCOPE)
endfunction()
