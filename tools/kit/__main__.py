"""Run from tools/ as `python3 -m kit FOLDER [NAME...]`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from . import catalogue as models
from .sounds import catalogue as sounds


def main() -> None:
    parser = argparse.ArgumentParser(prog="kit", description="Writes the starter kit's models and sounds.")
    parser.add_argument("folder", type=Path, help="where to write NAME.glb and sounds/NAME.wav")
    parser.add_argument("names", nargs="*", metavar="name", help="what to write; all of it by default")
    arguments = parser.parse_args()
    known = list(dict.fromkeys([*models.MODELS, *sounds.SOUNDS]))
    for name in arguments.names:
        if name not in known:
            parser.error(f"there is no model or sound '{name}'; the kit has {', '.join(known)}")

    (arguments.folder / "sounds").mkdir(parents=True, exist_ok=True)
    names = arguments.names or known
    with ProcessPoolExecutor() as workers:
        files = {f"{name}.glb": workers.submit(models.build, name) for name in names if name in models.MODELS}
        files |= {f"sounds/{name}.wav": workers.submit(sounds.build, name) for name in names if name in sounds.SOUNDS}
        for path, contents in files.items():
            (arguments.folder / path).write_bytes(contents.result())


if __name__ == "__main__":
    main()
