"""Run from tools/ as `python3 -m kit FOLDER [NAME...]`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from .catalogue import MODELS, build


def main() -> None:
    parser = argparse.ArgumentParser(prog="kit", description="Writes the starter kit's models as GLB files.")
    parser.add_argument("folder", type=Path, help="where to write NAME.glb")
    parser.add_argument("names", nargs="*", metavar="name", help="the models to write; all of them by default")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in MODELS:
            parser.error(f"there is no model '{name}'; the kit has {', '.join(MODELS)}")

    arguments.folder.mkdir(parents=True, exist_ok=True)
    names = arguments.names or list(MODELS)
    with ProcessPoolExecutor() as workers:
        for name, glb in zip(names, workers.map(build, names)):
            (arguments.folder / f"{name}.glb").write_bytes(glb)


if __name__ == "__main__":
    main()
