# Every library comes from the system; tools/packages.txt names the Debian packages.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
    bullet-float64 cglm epoxy expat freetype2 harfbuzz imgui jansson libpng libxxhash lua5.4
    openal>=1.18 polyclipping sdl2>=2.24 sndfile stb tinygltf zlib)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
find_library(meshoptimizer_library meshoptimizer REQUIRED)
find_library(recast_library Recast REQUIRED)
find_library(detour_library Detour REQUIRED)

add_library(sprawl_dependencies INTERFACE)
target_link_libraries(sprawl_dependencies INTERFACE PkgConfig::libraries ${meshoptimizer_library}
                      ${recast_library} ${detour_library} m Threads::Threads ${CMAKE_DL_LIBS})
# cglm otherwise assumes that every matrix is aligned for vector loads, and crashes on one that is not.
target_compile_definitions(sprawl_dependencies INTERFACE CGLM_ALL_UNALIGNED)
target_link_options(sprawl_dependencies INTERFACE LINKER:--as-needed)
