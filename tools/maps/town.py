"""Makes up a town in San Andreas' formats: a grid of crossroads, laid out as a game's folder is."""

import argparse
import math
import random
from pathlib import Path

from rw_files import Box, Instance, Point, binary_ipl, col, dff, img, txd

BLOCK = 80
INSTANCES_PER_BLOCK = 20
BLOCKS_PER_KIND = 4
KINDS_PER_COL = 32
GROUND, LOD_GROUND, LAMP, TREE, FIRST_BUILDING = 1, 2, 3, 4, 10
QUARTERS = [(-24, -24), (24, -24), (24, 24)]
LAMPS = [(-8.5, -20), (8.5, 20), (-20, 8.5), (20, -8.5)]
TREES = [(-16, 16), (-32, 17), (-24, 25), (-15, 33), (-33, 32)]


def is_window(x: int, y: int) -> bool:
    return 7 <= x < 25 and 8 <= y < 24


def speckle(x: int, y: int) -> int:
    return (x * 7919 + y * 104729 + x * y * 31) % 13


class Town:
    def __init__(self, side: int) -> None:
        self.side = side
        self.kinds = max(side * side // BLOCKS_PER_KIND, 2)
        self.random = random.Random(1)
        self.entries: dict[str, bytes] = {}
        self.objects: list[str] = []
        self.timed: list[str] = []
        self.names: dict[int, str] = {}
        self.stand_ins: list[Instance] = []

    def define(self, number: int, name: str, boxes: list[Box], distance: int, hours: str = "") -> None:
        self.names[number] = name
        self.entries[f"{name}.dff"] = dff(boxes)
        (self.timed if hours else self.objects).append(f"{number}, {name}, Walls, {distance}, 0{hours}")

    def add_textures(self) -> None:
        self.entries["walls.txd"] = txd({
            "wall": lambda x, y: (70, 95, 120, 255) if is_window(x, y) else (235, 230, 220, 255),
            "lit": lambda x, y: (255, 214, 130, 255 if is_window(x, y) else 0),
        })
        self.entries["shared.txd"] = txd({
            "road": lambda x, y: (78 + speckle(x, y), 78 + speckle(x, y), 84 + speckle(x, y), 255),
            "paving": lambda x, y: (150, 148, 140, 255) if x % 16 * (y % 16) == 0 else (186, 183, 174, 255),
            "grass": lambda x, y: (84 + speckle(x, y), 136 + 2 * speckle(x, y), 66, 255),
            "plain": lambda x, y: (255, 255, 255, 255),
        })

    def add_street(self) -> None:
        half = BLOCK / 2
        ground = [Box((-half, -half, -1), (half, half, 0), "road")]
        for x, y in [(-half, -half), (7, -half), (7, 7), (-half, 7)]:
            ground.append(Box((x, y, 0), (x + half - 7, y + half - 7, 0.15), "grass" if x < 0 < y else "paving"))
        lines = [Box((x, -0.1, 0), (x + 4, 0.1, 0.02), "plain") for x in (-38, -28, -18, 14, 24, 34)]
        post = Box((-0.1, -0.1, 0), (0.1, 0.1, 6), "plain", (70, 74, 80))
        trunk = Box((-0.25, -0.25, 0), (0.25, 0.25, 3), "plain", (110, 80, 55), (20, 16, 16))
        self.define(GROUND, "crossing", ground + lines, 250)
        self.define(LOD_GROUND, "LODssing", ground, 1500)
        self.define(LAMP, "lamp", [post, Box((-0.4, -0.4, 6), (0.4, 0.4, 6.4), "plain", night=(255, 235, 180))], 120)
        self.define(TREE, "tree", [trunk, Box((-2, -2, 3), (2, 2, 7), "grass", (190, 220, 190))], 180)
        self.entries["street.col"] = col("Crossing", ground) + col("LAMP", [post]) + col("tree", [trunk])

    def add_building(self, kind: int) -> None:
        width, depth, height = (4 * self.random.randint(low, high) for low, high in [(2, 3), (2, 3), (2, 12)])
        red, green, blue = (self.random.randint(165, 255) for _ in range(3))
        walls = Box((-width, -depth, 0), (width, depth, height), "wall", (red, green, blue))
        roof = Box((-width - 0.4, -depth - 0.4, height), (width + 0.4, depth + 0.4, height + 0.6), "paving")
        windows = Box((-width - 0.08, -depth - 0.08, 0), (width + 0.08, depth + 0.08, height), "lit", night=(255,) * 3)
        mass = Box(walls.low, walls.high, "plain", (red * 3 // 4, green * 3 // 4, blue * 3 // 4))
        number = FIRST_BUILDING + 3 * kind
        self.define(number, f"house{kind}", [walls, roof], 250)
        self.define(number + 1, f"LODse{kind}", [mass], 1500)
        self.define(number + 2, f"windows{kind}", [windows], 250, ", 20, 6")
        name = f"houses{kind // KINDS_PER_COL}.col"
        self.entries[name] = self.entries.get(name, b"") + col(f"house{kind}", [walls]) + col(f"windows{kind}", [])

    def with_stand_in(self, number: int, position: Point, angle: float) -> Instance:
        rotation = (0, 0, -math.sin(angle / 2), math.cos(angle / 2))
        self.stand_ins.append(Instance(number + 1, position, rotation))
        return Instance(number, position, rotation, len(self.stand_ins) - 1)

    def block(self, column: int, row: int) -> list[Instance]:
        """Each part of town has its own buildings, so that a drive keeps meeting new models."""
        x, y = BLOCK * column, BLOCK * row
        instances = [self.with_stand_in(GROUND, (x, y, 0), 0)]
        for dx, dy in QUARTERS:
            kind = ((column * self.side + row) // BLOCKS_PER_KIND + self.random.randrange(6)) % self.kinds
            house = self.with_stand_in(FIRST_BUILDING + 3 * kind, (x + dx, y + dy, 0.15),
                                       self.random.randrange(4) * math.pi / 2)
            instances += [house, Instance(house.id + 2, house.position, house.rotation)]
        instances += [Instance(LAMP, (x + dx, y + dy, 0.15)) for dx, dy in LAMPS]
        return instances + [Instance(TREE, (x + dx, y + dy, 0.15)) for dx, dy in TREES]

    def text_ipl(self) -> str:
        rows = [", ".join(map(str, [row.id, self.names[row.id], 0, *row.position, *row.rotation, -1]))
                for row in self.stand_ins]
        end = BLOCK * self.side
        zones = [f"Westside, 0, -40, -40, -10, {end / 2}, {end}, 200, 1, WEST",
                 f"Eastside, 0, {end / 2}, -40, -10, {end}, {end}, 200, 1, EAST"]
        return "\n".join(["inst", *rows, "end", "zone", *zones, "end", ""])

    def write(self, folder: Path) -> None:
        self.add_textures()
        self.add_street()
        for kind in range(self.kinds):
            self.add_building(kind)
        for column in range(self.side):
            instances = [instance for row in range(self.side) for instance in self.block(column, row)]
            cars: list[tuple[Point, float]] = [((BLOCK * column + 5.5, BLOCK * row - 25, 0), 0)
                                               for row in range(column % 3, self.side, 3)]
            self.entries[f"town_stream{column}.ipl"] = binary_ipl(instances, cars)
        (folder / "data/maps").mkdir(parents=True)
        (folder / "models").mkdir()
        (folder / "models/town.img").write_bytes(img(self.entries))
        (folder / "data/maps/town.ipl").write_text(self.text_ipl())
        (folder / "data/maps/town.ide").write_text("\n".join(
            ["objs", *self.objects, "end", "tobj", *self.timed, "end", "txdp", "walls, shared", "end", ""]))
        (folder / "data/gta.dat").write_text(
            "IMG MODELS\\TOWN.IMG\nIDE DATA\\MAPS\\town.IDE\nIPL DATA\\MAPS\\town.IPL\n")


def write_town(folder: Path, instances: int) -> int:
    """Returns how many blocks it has along a side."""
    side = math.ceil(math.sqrt(instances / INSTANCES_PER_BLOCK))
    Town(side).write(folder)
    return side


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("instances", type=int)
    arguments = parser.parse_args()
    write_town(arguments.folder, arguments.instances)
