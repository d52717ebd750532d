"""One emblem for each type of pickup, about half a metre across."""

from collections.abc import Callable

from . import weapons
from .decals import FRONT, decal
from .mesh import Mesh, join, surface
from .model import Model, Node
from .palette import BLUE, GOLD, GREEN, NAVY, OLIVE, ORANGE, PURPLE, RED, STEEL, WHITE, Ink
from .shapes import FACETED, Point, ball, box, circle, lathe, loft, oval, plaque, rectangle, rod, tube
from .space import Vec


def _on_both_faces(mesh: Mesh, outlines: list[list[Point]], ink: Ink, lift: float = 0.003) -> Mesh:
    printed = join(decal(mesh, FRONT, outline, ink, lift) for outline in outlines)
    return printed + printed.turned(yaw=180)


def _cross(reach: float, half_width: float) -> list[list[Point]]:
    return [rectangle(-reach, -half_width, reach, half_width), rectangle(-half_width, -reach, half_width, reach)]


def _cushion(left: list[Point], depth: float, ink: Ink) -> Mesh:
    """A symmetric outline, from the top to the bottom of its left half, that swells towards its middle."""
    outline = left + [(-x, y) for x, y in left[-2:0:-1]]
    layers = ((0, -1), (0.62, -0.85), (1, -0.2), (1, 0.2), (0.62, 0.85), (0, 1))
    return loft([[Vec(x * size, y * size, z * depth) for x, y in outline] for size, z in layers], ink, 45)


def _star(radius: float, depth: float, ink: Ink) -> Mesh:
    rim = [Vec(x, y, 0) * (radius * (0.46 if index % 2 else 1)) for index, (x, y) in enumerate(circle(10))]
    half = surface([([Vec(0, 0, depth), point, rim[index - 1]], ink) for index, point in enumerate(rim)], FACETED)
    return half + half.turned(yaw=180)


def _health() -> Mesh:
    return _cushion([(0, 0.12), (0.06, 0.2), (0.15, 0.22), (0.23, 0.17), (0.255, 0.08), (0.22, -0.03), (0.12, -0.14),
                     (0, -0.24)], 0.09, RED)


def _health_full() -> Mesh:
    case = box(0.5, 0.36, 0.17, GREEN, 0.03)
    arch = ((-0.1, 0.17), (-0.08, 0.25), (0.08, 0.25), (0.1, 0.17))
    handle = tube([(Vec(x, y, 0), 0.018) for x, y in arch], WHITE, 5)
    return case + handle + _on_both_faces(case, _cross(0.12, 0.042), WHITE)


def _armor() -> Mesh:
    edge = [(0, 0.26), (0.1, 0.21), (0.21, 0.2), (0.21, 0), (0.14, -0.15), (0, -0.26)]
    return _cushion(edge, 0.045, STEEL) + _cushion(edge, 0.085, BLUE).scaled(0.84)


def _body_armor() -> Mesh:
    cloth = BLUE.shade(0.7)
    vest = plaque([(0, -0.25), (0.2, -0.25), (0.22, 0.02), (0.16, 0.12), (0, 0.1)], 0.17, cloth, 0.012)
    vest += plaque([(0.05, 0.08), (0.165, 0.08), (0.175, 0.24), (0.09, 0.26)], 0.13, cloth, 0.012)
    pouch = box(0.12, 0.12, 0.23, NAVY, 0.012).at(0.1, -0.14)
    return (vest + pouch).paired() + box(0.24, 0.06, 0.18, WHITE).at(y=0.03)


def _weapon() -> Mesh:
    return weapons.pistol().nodes[0].mesh.scaled(2.5).turned(yaw=90, pitch=-12)


def _ammo() -> Mesh:
    tin = box(0.44, 0.2, 0.18, OLIVE, 0.015)
    round_ = lathe([(0.045, 0), (0.045, 0.15), (0.034, 0.18), (0.028, 0.24), (0, 0.3)], [GOLD, GOLD, ORANGE, ORANGE])
    label = _on_both_faces(tin, [rectangle(-0.16, -0.025, 0.16, 0.025)], GOLD)
    return tin + label + join(round_.at(x, 0.06) for x in (-0.15, -0.05, 0.05, 0.15))


def _money() -> Mesh:
    notes = box(0.48, 0.24, 0.07, GREEN)
    notes += _on_both_faces(notes, [rectangle(-0.215, -0.095, 0.215, 0.095, 0.03)], GREEN.shade(1.7), 0.002)
    notes += _on_both_faces(box(0.48, 0.24, 0.07, GREEN), [oval(x, 0, 0.04, 0.05) for x in (-0.14, 0.14)],
                            GREEN.shade(0.5), 0.004)
    notes += box(0.1, 0.25, 0.082, WHITE)
    return join(notes.turned(roll=16 * place).at(0, 0.06 * place, -0.08 * place) for place in (-1, 0, 1))


def _wanted_dec() -> Mesh:
    return lathe([(0.16, -0.025), (0.18, 0), (0.16, 0.025)], NAVY, 14).turned(pitch=90) + _star(0.28, 0.085, GOLD)


def _nitro() -> Mesh:
    profile = [(0.08, -0.25), (0.11, -0.22), (0.11, -0.12), (0.11, 0.06), (0.11, 0.1), (0.085, 0.16), (0.035, 0.2),
               (0.035, 0.25)]
    bottle = lathe(profile, [BLUE, BLUE, WHITE, BLUE, BLUE, BLUE, STEEL], 10)
    bolt = [[(0.035, 0.05), (-0.045, -0.045), (0.008, -0.035)], [(-0.035, -0.11), (0.045, -0.015), (-0.008, -0.025)]]
    valve = lathe([(0.06, 0.25), (0.06, 0.275)], RED) + rod(Vec(0, 0.22, 0), Vec(0.09, 0.22, 0.01), 0.016, GOLD)
    return (bottle + _on_both_faces(bottle, bolt, ORANGE) + valve).turned(roll=-18)


def _parachute() -> Mesh:
    canopy = lathe([(0, 0.12), (0.25, 0.06), (0.22, 0.16), (0.13, 0.24), (0, 0.27)],
                   lambda _, side: WHITE if side % 2 else ORANGE, 10)
    cords = rod(Vec(0, 0.07, 0.24), Vec(0, -0.16, 0.03), 0.006, WHITE, 3).ringed(5)
    return canopy + cords + box(0.13, 0.13, 0.1, OLIVE, 0.015).at(y=-0.2)


def _adrenaline() -> Mesh:
    half = [(0.11, 0), (0.11, 0.15), (0.095, 0.205), (0.055, 0.245), (0, 0.26)]
    return (lathe(half, PURPLE, 12) + lathe(half, WHITE, 12).turned(pitch=180).scaled(0.96)).turned(roll=-40)


def _mission() -> Mesh:
    stroke = plaque([(-0.045, -0.08), (0.045, -0.08), (0.09, 0.24), (0.06, 0.28), (-0.06, 0.28), (-0.09, 0.24)],
                    0.12, GOLD, 0.02)
    return stroke + ball(0.07, 0.07, 0.07, GOLD, 10, 5).at(y=-0.19)


EMBLEMS: dict[str, Callable[[], Mesh]] = {
    "health": _health,
    "health_full": _health_full,
    "armor": _armor,
    "body_armor": _body_armor,
    "weapon": _weapon,
    "ammo": _ammo,
    "money": _money,
    "wanted_dec": _wanted_dec,
    "nitro": _nitro,
    "parachute": _parachute,
    "adrenaline": _adrenaline,
    "mission": _mission,
}


def pickup(name: str) -> Model:
    return Model([Node("Pickup", EMBLEMS[name]().centred().dimmed(-0.25, 0.1, 0.8))])
