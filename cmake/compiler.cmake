set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(ccache ccache)
if(ccache)
    set(CMAKE_C_COMPILER_LAUNCHER ${ccache})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${ccache})
endif()

# Each test program holds the whole engine, and the usual linker takes seconds over that.
find_program(mold mold)
if(mold AND SPRAWL_TESTS)
    add_link_options(-fuse-ld=mold)
endif()

# Fused multiply-adds round differently, which would make a simulation depend on the optimiser's choices.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-plt -fno-semantic-interposition -Wall -Wextra -Wshadow)
# Tables of descriptors leave out the members that are zero.
add_compile_options(-Wno-missing-field-initializers)
add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_XOPEN_SOURCE=700>)
# Cached scenes are keyed by it.
add_link_options(LINKER:--build-id)

set(sprawl_source_warnings
    -Wpedantic -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")

if(SPRAWL_WERROR)
    add_compile_options(-Werror)
endif()

if(SPRAWL_COVERAGE)
    add_compile_options(--coverage -O1)
    add_link_options(--coverage)
endif()

if(SPRAWL_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link -g1)
endif()

if(SPRAWL_RACES)
    add_compile_options(-fsanitize=thread -O1 -g1)
    add_link_options(-fsanitize=thread)
endif()

if(SPRAWL_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    if(CMAKE_C_COMPILER_ID MATCHES Clang)
        # It would report NULL + 0, the end of an empty array, which GCC allows and C2y defines.
        list(APPEND sanitizers -fno-sanitize=pointer-overflow)
    endif()
    add_compile_options(${sanitizers} -fno-omit-frame-pointer -O1)
    add_link_options(${sanitizers})
endif()
