cmake_minimum_required(VERSION 3.22)
project(sprawl VERSION 0.1.0 DESCRIPTION "An open-world game engine" LANGUAGES C CXX)

option(SPRAWL_TESTS "Build the tests" OFF)
option(SPRAWL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SPRAWL_RACES "Build with ThreadSanitizer" OFF)
option(SPRAWL_FUZZ "Build the fuzzer, which needs Clang" OFF)
option(SPRAWL_COVERAGE "Count the lines that run, for gcov" OFF)
option(SPRAWL_WERROR "Treat warnings as errors" OFF)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/backtrace.cmake)
include(cmake/embed.cmake)
include(cmake/fonts.cmake)
include(cmake/importer.cmake)
include(cmake/kit.cmake)
include(cmake/licences.cmake)
include(cmake/player.cmake)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
file(GLOB importer_sources CONFIGURE_DEPENDS src/formats/models/importer/*.c)
file(GLOB player_sources CONFIGURE_DEPENDS src/app/player/*.c)
list(REMOVE_ITEM engine_sources ${PROJECT_SOURCE_DIR}/src/app/main.c ${importer_sources} ${player_sources})
# Each system's side of core/ and platform/ has a folder of its own.
list(FILTER engine_sources EXCLUDE REGEX "/src/(core|platform)/windows/[^/]*$")
set(generated_assets ${PROJECT_BINARY_DIR}/generated/assets)
sprawl_generate(kit_stamp kit ${generated_assets}/kit)
sprawl_generate(art_stamp pixels ${generated_assets}/templates/platformer/assets/art)
sprawl_copy_fonts(font_files ${generated_assets})
sprawl_copy_licences(licence_files ${generated_assets})
sprawl_embed(embedded_source FOLDERS assets include shaders src/script/lua templates
             GENERATED ${generated_assets} DEPENDS ${kit_stamp} ${art_stamp} ${font_files} ${licence_files})

# Compiled once; the library, the program and the tests all link these objects.
add_library(sprawl_objects OBJECT ${engine_sources} ${embedded_source})
target_include_directories(sprawl_objects PUBLIC include src)
target_compile_definitions(sprawl_objects PUBLIC SP_VERSION="${PROJECT_VERSION}")
target_compile_options(sprawl_objects PRIVATE ${sprawl_source_warnings})
target_link_libraries(sprawl_objects PUBLIC sprawl_dependencies)
sprawl_add_importer(${importer_sources})

add_library(sprawl_library SHARED)
target_link_libraries(sprawl_library PRIVATE sprawl_objects)
target_include_directories(sprawl_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(sprawl_library PROPERTIES OUTPUT_NAME sprawl EXPORT_NAME sprawl
                      VERSION ${PROJECT_VERSION} SOVERSION 0)

# The program holds the engine itself, so that it runs wherever it is copied.
add_executable(sprawl src/app/main.c)
target_link_libraries(sprawl PRIVATE sprawl_objects)
target_compile_options(sprawl PRIVATE ${sprawl_source_warnings})
# A project's C scripts find the engine's functions in the program.
set_target_properties(sprawl PROPERTIES ENABLE_EXPORTS ON)

# `sprawl export` copies it, and the two must be of one build.
sprawl_add_player(${player_sources})
add_dependencies(sprawl sprawl_player)

include(cmake/install.cmake)

if(SPRAWL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
