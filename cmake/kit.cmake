# Runs a generator in tools/, such as the starter kit's, to fill FOLDER, and names the file that is touched each time.

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

function(sprawl_generate stamp package folder)
    file(GLOB_RECURSE generator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/${package}/*.py)
    set(touched ${PROJECT_BINARY_DIR}/generated/${package}.stamp)
    add_custom_command(
        OUTPUT ${touched}
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
        COMMAND Python3::Interpreter -B -m ${package} ${folder}
        COMMAND ${CMAKE_COMMAND} -E touch ${touched}
        DEPENDS ${generator}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools
        COMMENT "Generating tools/${package}"
        VERBATIM)
    set(${stamp} ${touched} PARENT_SCOPE)
endfunction()
