"""Writes the generated half of this version's folder in tests/releases, which every later build must then open.

Usage: freeze.py PROGRAM. A new version's folder starts as a copy of the last.
"""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from promises import answers_to, describe_interface, output_of

ROOT = Path(__file__).resolve().parent.parent
RELEASES = ROOT / "tests" / "releases"
HEADING = "// The public functions and constants as they were released. A change to one no longer compiles.\n"


def folder_for(program: Path) -> Path:
    major, minor = output_of(program, "--version").split()[1].split(".")[:2]
    folder = RELEASES / f"{major}.{minor}"
    if not folder.exists():
        last = max(RELEASES.glob("*.*/"), key=lambda path: [int(part) for part in path.name.split(".")])
        shutil.copytree(last, folder)
    return folder


def write_declarations(path: Path) -> None:
    headers = "\n".join(header.read_text(encoding="utf-8") for header in sorted((ROOT / "include/sprawl").glob("*.h")))
    code = re.sub(r"//.*|^#.*", "", headers, flags=re.MULTILINE)
    functions = re.findall(r"^SP_API [^;]+;", code, re.MULTILINE)
    values = re.findall(r"\b(SP_\w+) = ([^,]+),", code)
    constants = [f'_Static_assert({name} == {value}, "");' for name, value in values]
    lines = ["#include <sprawl/sprawl.h>\n", "// NOLINTBEGIN", *functions, "", *constants, "// NOLINTEND\n"]
    path.write_text(HEADING + "\n".join(lines), encoding="utf-8")
    output_of("clang-format", "-i", path)


def write_lines(path: Path, lines: list[str], start: str = "", end: str = "", between: str = "\n") -> None:
    path.write_text(start + between.join(lines) + "\n" + end, encoding="utf-8")


def store_play(program: Path, folder: Path) -> None:
    """The scene as this version writes it, with a save and a dump."""
    scene = folder / "project/scenes/main.json"
    output_of(program, "convert", scene, scene)
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(shutil.copytree(folder / "project", Path(scratch) / "project"))
        output_of(program, "play", project, "--headless", "--script", folder / "before_saving.lua",
                  "--dump", folder / "dump.json")
        (folder / "project/saves").mkdir(exist_ok=True)
        shutil.copy(project / "saves/slot_1.json", folder / "project/saves")
        answers = answers_to(program, project, (folder / "requests.jsonl").read_text(encoding="utf-8"))
    write_lines(folder / "answers.jsonl", [json.dumps(answer) for answer in answers])


def main(program: Path) -> None:
    folder = folder_for(program)
    rows = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in describe_interface(program).items()]
    write_lines(folder / "interface.json", rows, "{\n", "}\n", ",\n")
    write_declarations(folder / "declarations.h")
    store_play(program, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
