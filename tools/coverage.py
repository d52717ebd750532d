"""Prints the share of lines that the tests have run, for each folder of src/.

Usage: coverage.py BUILD_FOLDER [FOLDER]. With a folder, such as game/npc, it lists the lines that did not run.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "src"
FINELY_SHOWN = ("game", "formats")  # Each folder in these has a row of its own.

Hits = dict[Path, dict[int, bool]]


def read_hits(build: Path) -> Hits:
    """A line of a header counts once, and has run if it did in any file."""
    notes = sorted(build.rglob("*.gcno"))
    report = subprocess.run(["gcov", "--json-format", "--stdout", *notes], cwd=build, capture_output=True, text=True)
    hits: Hits = defaultdict(dict)
    for line in report.stdout.splitlines():
        for file in json.loads(line)["files"]:
            path = (build / file["file"]).resolve()
            if path.is_relative_to(SOURCES):
                known = hits[path.relative_to(SOURCES)]
                for row in file["lines"]:
                    known[row["line_number"]] = known.get(row["line_number"], False) or row["count"] > 0
    return hits


def print_shares(hits: Hits) -> None:
    folders: dict[str, list[bool]] = defaultdict(list)
    for path, lines in sorted(hits.items()):
        depth = 2 if path.parts[0] in FINELY_SHOWN and len(path.parts) > 2 else 1
        folders["/".join(path.parts[:depth])].extend(lines.values())
    folders["all"] = [has_run for lines in hits.values() for has_run in lines.values()]
    for name, runs in folders.items():
        print(f"{name:<24}{100 * sum(runs) / max(len(runs), 1):5.1f}% of {len(runs)}")


def print_gaps(hits: Hits, folder: str) -> None:
    for path, lines in sorted(hits.items()):
        gaps = sorted(number for number, has_run in lines.items() if not has_run)
        if gaps and path.is_relative_to(folder):
            print(f"{path}: {' '.join(map(str, gaps))}")


if __name__ == "__main__":
    all_hits = read_hits(Path(sys.argv[1]).resolve())
    if len(sys.argv) > 2:
        print_gaps(all_hits, sys.argv[2])
    else:
        print_shares(all_hits)
