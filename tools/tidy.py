"""Runs clang-tidy on the files given, passing over those that were clean and whose inputs have not changed since.

Usage: tidy.py BUILD_FOLDER FILE...
"""

import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "sprawl" / "tidy"
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)
SETTINGS = [".clang-tidy", "tests/.clang-tidy", "cmake/compiler.cmake", "tools/tidy.py"]

# The analyser's default budget is mostly spent on the few functions that it cannot finish anyway.
ANALYSER_BUDGET = ["--extra-arg=-Xclang", "--extra-arg=-analyzer-config", "--extra-arg=-Xclang",
                   "--extra-arg=max-nodes=30000"]


@cache
def own_includes(path: Path) -> list[Path]:
    folders = [path.parent, ROOT / "src", ROOT / "include", ROOT / "tests"]
    candidates = (folder / name for name in INCLUDE.findall(path.read_text(encoding="utf-8")) for folder in folders)
    return [candidate for candidate in candidates if candidate.is_file()]


def inputs_of(source: Path) -> list[Path]:
    found = [source]
    for path in found:
        found.extend(header for header in own_includes(path) if header not in found)
    return found + [ROOT / name for name in SETTINGS]


def check(build: str, source: str, version: bytes) -> bool:
    digest = hashlib.sha256(version + source.encode())
    for path in inputs_of(ROOT / source):
        digest.update(path.read_bytes())
    marker = CACHE / digest.hexdigest()
    if marker.exists():
        return True
    result = subprocess.run(["clang-tidy", "-p", build, "--quiet", *ANALYSER_BUDGET, source], capture_output=True)
    if result.returncode == 0:
        marker.touch()
    else:
        sys.stdout.buffer.write(result.stdout or result.stderr)
    return result.returncode == 0


def main(build: str, sources: list[str]) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    version = subprocess.run(["clang-tidy", "--version"], capture_output=True, check=True).stdout
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda source: check(build, source, version), sources))) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
