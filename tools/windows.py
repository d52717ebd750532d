"""Compiles every source file for Windows with MinGW, and runs under Wine the tests that need no other library.

Usage: windows.py BUILD_FOLDER

Debian has none of the engine's libraries for Windows, so their headers are borrowed from the Linux packages.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOL = "x86_64-w64-mingw32-"

TESTS = ["core/test_containers.c", "core/test_jobs.c", "core/test_math.c", "core/test_random.c", "ecs/test_schedule.c",
         "ecs/test_world.c", "model/test_primitives.c", "platform/test_systems_alike.c"]

# Linked one by one, so that none of the C library's own headers for Linux can be reached.
BORROWED = ["AL", "assimp", "cglm", "epoxy", "KHR", "recastnavigation", "expat.h", "expat_external.h", "jansson.h",
            "jansson_config.h", "meshoptimizer.h", "sndfile.h", "tiny_gltf.h", "xxhash.h", "zconf.h", "zlib.h",
            "*/lua5.4-deb-multiarch.h"]
FOLDERS = ["bullet", "freetype2", "harfbuzz", "imgui", "libpng16", "lua5.4", "polyclipping", "SDL2", "stb"]
SDL_CONFIG = "#include <stdint.h>\n#define STDC_HEADERS 1\n#define HAVE_STDINT_H 1\n#define SDL_MAIN_HANDLED 1\n"

# Formats are checked on Linux: here the compiler would hold them to Microsoft's printf, which is not the one linked.
# A library with no marked exports exports everything, so it does not matter that visibility is ignored.
FLAGS = ["-ffp-contract=off", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-Wno-missing-field-initializers",
         "-Wno-format", "-Wno-attributes", "-D__USE_MINGW_ANSI_STDIO=1", "-D_USE_MATH_DEFINES", "-D_POSIX_C_SOURCE",
         "-DXXH_INLINE_ALL", "-DBT_USE_DOUBLE_PRECISION", "-DCGLM_ALL_UNALIGNED", '-DSP_VERSION="windows"',
         '-DTEST_DATA_DIR="."', "-Iinclude", "-Isrc", "-Itests", "-Itests/windows"]


def borrow_headers(folder: Path) -> list[str]:
    system = Path("/usr/include")
    (folder / "SDL2").mkdir(parents=True, exist_ok=True)
    (folder / "SDL2/_real_SDL_config.h").write_text(SDL_CONFIG)
    for header in (found for pattern in BORROWED for found in system.glob(pattern)):
        if not (folder / header.name).is_symlink():
            (folder / header.name).symlink_to(header)
    return [f"-isystem{path}" for path in [folder, *(system / name for name in FOLDERS)]]


def run(*words: str | Path, environment: dict[str, str] | None = None) -> bool:
    result = subprocess.run(words, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        sys.stdout.buffer.write(result.stdout)
    return result.returncode == 0


def object_of(build: Path, source: Path) -> Path:
    return build / "objects" / f"{str(source.relative_to(ROOT)).replace('/', '-')}.o"


def compile_file(build: Path, source: Path, includes: list[str]) -> bool:
    language = [TOOL + "g++-posix", "-std=c++17"] if source.suffix == ".cpp" else [TOOL + "gcc-posix", "-std=c17"]
    # MinGW's own isfinite() converts a double to a float.
    strict = ["-Wconversion", "-Wno-float-conversion"] if source.is_relative_to(ROOT / "src") else []
    cache = ["ccache"] if shutil.which("ccache") else []
    return run(*cache, *language, *FLAGS, *strict, *includes, "-c", source, "-o", object_of(build, source))


def run_test(build: Path, test: Path, library: Path) -> bool:
    program = build / f"{test.parent.name}-{test.stem}.exe"
    objects = [object_of(build, source) for source in (test, ROOT / "tests/support/test.c")]
    environment = os.environ | {"WINEPREFIX": str(build / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
                                "WINEDLLOVERRIDES": "mscoree,mshtml="}
    passed = (run(TOOL + "gcc-posix", "-static", "-o", program, *objects, library, "-lpthread")
              and run("wine", program, environment=environment))
    print(f"{test.relative_to(ROOT)}: {'passed' if passed else 'FAILED'}", flush=True)
    return passed


def main(build: Path) -> int:
    (build / "objects").mkdir(parents=True, exist_ok=True)
    includes = borrow_headers(build / "include")
    engine = [path for path in sorted((ROOT / "src").rglob("*.c*")) if path.parent.name != "posix"]
    tests = [ROOT / "tests" / name for name in TESTS]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = [*engine, *tests, ROOT / "tests/support/test.c"]
        failures = list(pool.map(lambda source: compile_file(build, source, includes), sources)).count(False)
    print(f"{len(sources) - failures} of {len(sources)} files compile", flush=True)
    library = build / "libsprawl.a"
    library.unlink(missing_ok=True)
    objects = [object_of(build, source) for source in engine if source.name != "main.c"]
    if failures or not run(TOOL + "ar", "rcs", library, *objects):
        return 1
    return 0 if all([run_test(build, test, library) for test in tests]) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
