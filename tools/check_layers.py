"""Checks that includes run only down the layers, and that each library stays inside its own folder."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"

# Lowest first; a folder may include itself and those before it. docs/architecture.md explains each.
LAYERS = [
    "core", "reflect", "platform", "ecs", "model", "formats", "asset", "scene", "canvas", "project", "anim",
    "physics", "built", "terrain", "road", "building", "nav", "stream", "city", "game", "audio", "render", "script",
    "edit", "remote", "editor", "app",
]

# A pattern for other people's headers, and the only folders that may include them.
CONFINED = {
    r"epoxy/|GL/": ("render/gl/",),
    r"bt[A-Z]|Bullet|LinearMath/": ("physics/bullet/",),
    r"SDL": ("platform/",),
    r"jansson": ("reflect/",),
    r"(lua|lauxlib|lualib)\.h": ("script/",),
    r"assimp/": ("formats/models/importer/",),
    r"tiny_gltf": ("formats/models/gltf/bridge.cpp",),
    r"meshoptimizer": ("formats/models/",),
    r"ft2build|hb\.h": ("formats/fonts/",),
    r"sndfile": ("formats/sounds/",),
    r"png\.h": ("formats/images/",),
    r"AL/": ("audio/",),
    r"imgui|backends/": ("editor/ui/",),
    r"clipper\.hpp": ("model/region/",),
    r"recastnavigation/": ("nav/recast/",),
    r"expat": ("formats/osm/",),
    r"xxhash": ("core/",),
    r"zlib": ("game/save/",),
    r"pthread\.h": ("core/", "platform/", "editor/console/"),
    r"time\.h": ("core/", "platform/"),
    r"sys/|(unistd|dirent|dlfcn|poll|spawn)\.h": ("core/posix/", "platform/posix/"),
    r"(windows|io|psapi|shellapi|dbghelp)\.h": ("core/windows/", "platform/windows/"),
    r"(fcntl|signal)\.h": ("core/posix/", "platform/posix/", "core/windows/", "platform/windows/"),
}

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')


def includes() -> Iterator[tuple[str, int, bool, str]]:
    """Yields each include's file, line, whether it is one of ours, and its header."""
    for path in sorted(SOURCE.rglob("*.[ch]*")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if match := INCLUDE.match(line):
                yield path.relative_to(SOURCE).as_posix(), number, match[1] == '"', match[2]


def layer_fault(file: str, header: str) -> str | None:
    own, other = file.split("/")[0], header.split("/")[0]
    for layer in (own, other):
        if layer not in LAYERS:
            return f"{layer} is not a layer; write includes from src/, and list new folders in {Path(__file__).name}"
    if LAYERS.index(other) > LAYERS.index(own):
        return f"{own}/ lies below {other}/, and may not include it"
    return None


def library_fault(file: str, header: str) -> str | None:
    for pattern, folders in CONFINED.items():
        if re.match(pattern, header) and not file.startswith(folders):
            return f"only {' and '.join(folders)} may include <{header}>"
    return None


def feature_of(path: str) -> str | None:
    parts = path.split("/")
    return parts[1] if parts[0] == "game" and len(parts) > 2 else None


def reaches(uses: dict[str, set[str]], start: str, goal: str) -> bool:
    seen: set[str] = set()
    waiting = [start]
    while waiting:
        fresh = uses.get(waiting.pop(), set()) - seen
        seen |= fresh
        waiting.extend(fresh)
    return goal in seen


def main() -> int:
    faults = []
    uses: dict[str, set[str]] = {}
    for file, line, ours, header in includes():
        if fault := (layer_fault if ours else library_fault)(file, header):
            faults.append(f"src/{file}:{line}: {fault}")
        user, used = feature_of(file), feature_of(header)
        if user and used and user != used:
            uses.setdefault(user, set()).add(used)
    faults += [f"src/game/{name}: it is in a cycle of features" for name in uses if reaches(uses, name, name)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
