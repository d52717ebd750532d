# Each tests/FOLDER/test_NAME.c is one cmocka program, known to CTest as FOLDER/NAME.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

set(SPRAWL_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Third-party test files; tests skip without them")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC sprawl_objects PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC
    TEST_PROGRAM="${PROJECT_BINARY_DIR}/sprawl"
    TEST_BUILD_DIR="${PROJECT_BINARY_DIR}"
    TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    TEST_DATA_DIR="${SPRAWL_TEST_DATA}")

set(test_environment
    SDL_VIDEODRIVER=offscreen
    XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}/config
    ALSOFT_DRIVERS=null
    XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/data
    SPRAWL_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0:exitcode=23
    # GCC 12's leak checker now and then misreads the size of a loaded library's thread-local block, and crashes.
    ASAN_OPTIONS=exitcode=23:intercept_tls_get_addr=0
    UBSAN_OPTIONS=print_stacktrace=1:exitcode=23)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source IN LISTS test_sources)
    string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${source})
    string(REPLACE "/" "_" target test_${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE test_support)
    if(name MATCHES "^(app|city|edit|editor|remote|stream)/|^game/traffic|^asset/(renderware|clumps)")
        add_dependencies(${target} sprawl sprawl_library)
    endif()
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600)
endforeach()

# The protocol's clients are other programs, so its tests are too; and so are the manual's and the releases'.
file(GLOB script_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} docs/test_*.py remote/test_*.py
     releases/test_*.py)
list(JOIN sanitizers " " sanitizer_words)
list(APPEND test_environment SPRAWL=${PROJECT_BINARY_DIR}/sprawl SPRAWL_TEST_DATA=${SPRAWL_TEST_DATA}
     "SPRAWL_CC=${CMAKE_C_COMPILER} ${sanitizer_words}")
foreach(source IN LISTS script_tests)
    string(REGEX REPLACE "test_([^/]*)\\.py$" "\\1" name ${source})
    add_test(NAME ${name} COMMAND python3 -B -W ignore ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600)
endforeach()

# Only so that the compiler and the linter see the examples; a test builds them as a user would.
file(GLOB_RECURSE example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c releases/*.c)
add_library(examples OBJECT ${example_sources})
target_include_directories(examples PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(examples PRIVATE ${sprawl_source_warnings})

if(SPRAWL_FUZZ)
    add_executable(fuzzer fuzz/fuzzer.c fuzz/mutate_json.c)
    target_link_libraries(fuzzer PRIVATE test_support)
    add_dependencies(fuzzer sprawl)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # It is compiled in any case, so that it is linted.
    add_library(fuzzer OBJECT fuzz/fuzzer.c fuzz/mutate_json.c)
    target_link_libraries(fuzzer PRIVATE test_support)
endif()
