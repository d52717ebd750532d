"""Run from tools/ as `python3 -m pixels FOLDER`."""

import argparse
from pathlib import Path

from . import figures, lettering, props, scenery, tiles, truetype


def main() -> None:
    parser = argparse.ArgumentParser(prog="pixels", description="Writes the platformer template's art.")
    parser.add_argument("folder", type=Path, help="where to write the images and the font")
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    pictures = figures.draw() | props.draw() | tiles.draw() | scenery.draw() | {"logo": lettering.logo("FOXTROT")}
    for name, picture in pictures.items():
        (folder / f"{name}.png").write_bytes(picture.png())
    (folder / "pixel.ttf").write_bytes(truetype.build("Foxtrot Pixel", lettering.glyphs()))


if __name__ == "__main__":
    main()
