"""The road vehicles: their designs and liveries."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..decals import ABOVE, BACK, FRONT, SIDE, decal
from ..lettering import outlines
from ..mesh import Mesh, join
from ..model import Model
from ..palette import BLACK, CHARCOAL, CHROME, CREAM, GOLD, GUNMETAL, NAVY, ORANGE, PAINT, SLATE, STEEL, WHITE, Ink
from ..shapes import Point, box, plaque, rectangle, rod, slab
from ..space import Vec
from .car import LAYER, car
from .design import Cabin, Design

SEDAN = Design(
    Vec(0.9, 0.6, 2.2), 0xd5453a,
    belt=((-2.2, 0.85), (-2.14, 0.91), (-1.98, 0.95), (-1.5, 0.96), (0.9, 0.92), (1.6, 0.87), (1.98, 0.82),
          (2.14, 0.77), (2.2, 0.72)),
    cabin=Cabin((-1.58, 0.98), (-1.05, 0.34), 1.46, 0.76, (-0.2,), 0.26),
    doors=(0.84, -0.2, -0.9), seat_rows=(0.14, -0.62), seat_height=0.28, lamp_height=0.63)
COMPACT = Design(
    Vec(0.82, 0.58, 1.8), 0x3fb0a8,
    belt=((-1.8, 0.84), (-1.74, 0.9), (0.8, 0.87), (1.3, 0.82), (1.58, 0.77), (1.74, 0.72), (1.8, 0.67)),
    cabin=Cabin((-1.68, 0.92), (-1.3, 0.3), 1.43, 0.78, (-0.42,), 0.3),
    doors=(0.68, -0.42), seat_rows=(0.02, -0.72), seat_height=0.25, floor=0.22, lamp_height=0.59, face="round")
SPORTS = Design(
    Vec(0.95, 0.47, 2.2), 0xee7a2a,
    belt=((-2.2, 0.78), (-2.14, 0.84), (-1.34, 0.89), (-0.5, 0.82), (0.6, 0.8), (1.34, 0.84), (1.75, 0.74),
          (1.98, 0.67), (2.14, 0.6), (2.2, 0.55)),
    cabin=Cabin((-1.75, 0.82), (-0.95, 0.02), 1.25, 0.7, (-0.56,), 0.28, header=0.07),
    doors=(0.76, -0.56), seat_rows=(-0.18,), seat_height=0.15, floor=0.14, rounding=0.26, lamp_height=0.5,
    face="sleek")
VAN = Design(
    Vec(1, 0.92, 2.6), 0xeee8da,
    belt=((-2.6, 1.2), (1.5, 1.2), (2.1, 1.1), (2.38, 1.03), (2.54, 0.96), (2.6, 0.9)),
    cabin=Cabin((-2.54, 1.78), (-2.48, 1.14), 2.09, 0.85, (0.42,), 0.3, panelled=True, header=0.24),
    doors=(1.06, 0.42, -0.8), seat_rows=(0.86,), seat_height=0.72, floor=0.28, rounding=0.14, lamp_height=0.79)
BUS = Design(
    Vec(1.25, 1.4, 5.5), 0x3f86c4,
    belt=((-5.5, 1.45), (4.6, 1.45), (5.28, 1.25), (5.5, 1.22)),
    cabin=Cabin((-5.43, 5.37), (-5.36, 5.22), 2.9, 0.91, (4.1, 2.7, 1.3, -0.1, -1.5, -2.9, -4.2), 0.3, header=0.42),
    doors=(), seat_rows=(4.5, 2.4, 1.1, -0.2, -1.5, -2.8), seat_height=1.05, floor=0.32, rounding=0.12,
    lamp_height=0.8)


def _on_flanks(paint: Mesh, outline: list[Point], ink: Ink, layer: float = 1) -> Mesh:
    return decal(paint, SIDE, outline, ink, LAYER * layer, 0.5).paired()


def _name_on_flanks(design: Design, text: str, centre: Point, height: float, ink: Ink) -> Mesh:
    """Flat, so it belongs where the doors are."""
    flank = box(design.size.x * 2, 20, 20, ink)
    left, right = (join(decal(flank, SIDE, stroke, ink, LAYER * 3)
                        for stroke in outlines(text, centre, height, backwards)) for backwards in (True, False))
    return left + right.mirrored()


def _taxi(design: Design, paint: Mesh) -> Mesh:
    squares = join(_on_flanks(paint, rectangle(z, y, z + 0.09, y + 0.065), BLACK)
                   for column in range(18) for z, y in [(-0.84 + column * 0.09, 0.58 + column % 2 * 0.065)])
    sign = slab([(-0.1, 0), (0.1, 0), (0.05, 0.16), (-0.05, 0.16)], 0.52, CREAM)
    word = join(decal(sign, FRONT, stroke, BLACK) for stroke in outlines("TAXI", (0, 0.08), 0.09))
    return squares + (sign + word + word.turned(yaw=180)).at(0, design.cabin.height, -0.3)


def _push_bar(design: Design) -> Mesh:
    z = design.size.z + 0.08
    upright = box(0.04, 0.44, 0.07, BLACK).at(0.27, 0.52, z)
    return upright.paired() + join(box(0.54, 0.04, 0.04, BLACK).at(0, y, z) for y in (0.5, 0.7))


def _police(design: Design, paint: Mesh) -> Mesh:
    doors = _on_flanks(paint, rectangle(-0.9, 0.33, 0.84, 0.94), WHITE)
    roof = decal(paint, ABOVE, rectangle(-1, -1.2, 1, 0.6), WHITE, LAYER, design.cabin.height - 0.05)
    bar = box(1.1, 0.04, 0.2, BLACK) + box(0.2, 0.08, 0.18, STEEL).at(y=0.05)
    bar += join(box(0.44, 0.1, 0.22, Ink(material=material), 0.025).at(x, 0.07)
                for material, x in (("SirenRed", 0.33), ("SirenBlue", -0.33)))
    name = _name_on_flanks(design, "POLICE", (-0.02, 0.6), 0.17, NAVY)
    return doors + roof + name + bar.at(0, design.cabin.height + 0.02, -0.2) + _push_bar(design)


def _agents(design: Design, paint: Mesh) -> Mesh:
    flashers = join(box(0.16, 0.05, 0.03, Ink(material=material)).at(x, design.lamp_height - 0.03, design.size.z + 0.02)
                    + box(0.3, 0.04, 0.06, Ink(material=material)).at(x * 1.3, design.cabin.height + 0.01, 0.1)
                    for material, x in (("SirenRed", 0.13), ("SirenBlue", -0.13)))
    aerial = rod(Vec(0.45, 0.95, -1.9), Vec(0.45, 1.55, -2.0), 0.008, BLACK, 3)
    return flashers + aerial + _push_bar(design) + _on_flanks(paint, rectangle(-0.88, 0.5, 0.88, 0.525), CHROME)


def _racer(design: Design, paint: Mesh) -> Mesh:
    stripe = decal(paint, ABOVE, rectangle(0.04, -3, 0.2, 3), WHITE, LAYER)
    wing = slab([(0.14, 0), (0.06, 0.03), (-0.16, 0.05), (-0.14, 0.015)], 1.66, CHARCOAL).at(0, 1.02, -2.02)
    strut = slab([(0.12, 0), (0.02, 0.2), (-0.08, 0.2), (-0.04, 0)], 0.03, CHARCOAL).at(0.55, 0.84, -2)
    intake = _on_flanks(paint, [(-0.86, 0.66), (-0.62, 0.66), (-0.7, 0.36), (-0.8, 0.36)], BLACK)
    return (stripe + strut).paired() + wing + intake


def _courier(design: Design, paint: Mesh) -> Mesh:
    stripes = _on_flanks(paint, [(-2.3, 1.42), (0.2, 1.42), (0, 1.58), (-2.3, 1.58)], ORANGE)
    stripes += _on_flanks(paint, [(-2.3, 1.62), (-0.05, 1.62), (-0.15, 1.7), (-2.3, 1.7)], GOLD)
    window = decal(paint, BACK, rectangle(0.08, 1.36, 0.66, 1.8, 0.05), NAVY, LAYER, 2)
    seam = decal(paint, BACK, rectangle(-0.008, 0.5, 0.008, 1.95), PAINT.shade(0.3), LAYER / 2, 2)
    return stripes + window.paired() + seam + _on_flanks(paint, rectangle(-1.05, 0.56, 1.05, 0.63), GUNMETAL)


def _city_bus(design: Design, paint: Mesh) -> Mesh:
    band = _on_flanks(paint, rectangle(-5.2, 1.2, 4.6, 1.32), CREAM)
    roof = decal(paint, ABOVE, rectangle(-2, -6, 2, 6), CREAM, LAYER, design.cabin.height - 0.05)
    vents = join(box(1.3, 0.16, length, CREAM.shade(0.85), 0.05).at(0, 2.96, z) for z, length in ((2.4, 2), (-3, 1.2)))
    board = plaque(rectangle(-0.8, 0, 0.8, 0.26), 0.12, BLACK)
    board += join(decal(board, FRONT, stroke, GOLD) for stroke in outlines("LOOP", (0, 0.13), 0.14))
    leaf = box(0.03, 2.05, 0.56, CHARCOAL) + box(0.04, 1.7, 0.42, SLATE.shade(0.5)).at(y=0.06)
    doors = join(leaf.at(-design.size.x + 0.005, 1.42, z) for z in (4.3, 4.86, -0.52, -1.08))
    return band + roof + vents + board.at(0, 2.54, 5.3) + doors


_AGENT_CAR = replace(SEDAN, color=0x24262e, cabin=replace(SEDAN.cabin, base=(-2.04, 0.98), roof=(-1.72, 0.38),
                                                          pillars=(-0.2, -1.05)))

CARS: dict[str, Callable[[], Model]] = {
    "compact": partial(car, COMPACT, rims=CREAM),
    "sedan": partial(car, SEDAN),
    "taxi": partial(car, replace(SEDAN, color=0xf6c232), _taxi),
    "sports": partial(car, SPORTS, _racer, bumpers=CHARCOAL),
    "van": partial(car, VAN, _courier, rims=STEEL),
    "bus": partial(car, BUS, _city_bus, rims=STEEL),
    "police_car": partial(car, replace(SEDAN, color=0x22304e), _police, bumpers=CHARCOAL, rims=STEEL),
    "agent_car": partial(car, _AGENT_CAR, _agents, bumpers=CHARCOAL, rims=SLATE),
}
