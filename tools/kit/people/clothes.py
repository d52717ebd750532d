"""What turns a plain torso into an outfit: collars, hoods, pockets, ties and belts."""

from collections.abc import Callable

from ..decals import BACK, FRONT, decal
from ..mesh import Mesh, join
from ..palette import BLACK, CHARCOAL, GOLD, OLIVE, STEEL, TOP, WHITE, Ink
from ..shapes import ball, box, level_ring, loft, oval, rectangle
from .look import Look, Outfit


def _collar(look: Look, ink: Ink, height: float, bulk: float = 0, throat: Ink | None = None) -> Mesh:
    """A band round the neck, lower at the front. With `throat`, it is open there and shows that."""
    size = 0.86 if look.female else 1
    rows = ((-0.022, 0.116, -0.088, 0.068), (height, 0.074, -0.076, 0.058), (height - 0.006, 0.05, -0.055, 0.04))
    rings = [level_ring(y, (x + bulk) * size, (back - bulk) * size, (front + bulk) * size, 10, 2.3)
             for y, x, back, front in rows]
    band = loft(rings, lambda _, side: throat if throat and side in (0, 9) else ink, 50, caps=(False, False))
    return band.turned(pitch=5).at(y=1.467 if look.female else 1.479)


def _band(torso: Mesh, low: float, high: float, ink: Ink) -> Mesh:
    return join(decal(torso, view, rectangle(-1, low, 1, high), ink) for view in (FRONT, BACK))


def _tee(torso: Mesh, look: Look) -> Mesh:
    return _collar(look, TOP.shade(0.7), 0.008) + _band(torso, 1.2, 1.255, look.accent)


def _vest(torso: Mesh, look: Look) -> Mesh:
    scoop = [(-0.075, 1.5), (-0.075, 1.39), (-0.035, 1.34), (0.035, 1.34), (0.075, 1.39), (0.075, 1.5)]
    shoulder = [(0.125 * look.breadth, 1.5), (0.125 * look.breadth, 1.37), (0.22, 1.24), (0.25, 1.5)]
    bare = join(decal(torso, view, shoulder, look.skin) for view in (FRONT, BACK)).paired()
    return bare + decal(torso, FRONT, scoop, look.skin)


def _jumper(torso: Mesh, look: Look) -> Mesh:
    tip = decal(torso, FRONT, [(0, 1.43), (0.045, 1.385), (0.08, 1.445), (0.05, 1.47)], look.accent, 0.006)
    return _collar(look, look.accent, 0.014) + tip.paired()


def _hoodie(torso: Mesh, look: Look) -> Mesh:
    hood = ball(0.125, 0.095, 0.062, TOP.shade(0.85)).turned(pitch=25).at(0, 1.415, -0.112 * look.girth)
    pouch = decal(torso, FRONT, [(-0.11, 0.99), (0.11, 0.99), (0.075, 1.12), (-0.075, 1.12)], TOP.shade(0.76))
    cord = decal(torso, FRONT, rectangle(0.028, 1.29, 0.038, 1.44), look.accent)
    return _collar(look, TOP.shade(0.85), 0.02, 0.022) + hood + pouch + cord.paired()


def _jacket(torso: Mesh, look: Look) -> Mesh:
    shirt = decal(torso, FRONT, [(-0.035, 0.9), (0.035, 0.9), (0.055, 1.5), (-0.055, 1.5)], look.accent)
    lapel = decal(torso, FRONT, [(0.046, 1.3), (0.11, 1.4), (0.085, 1.46), (0.052, 1.46)], TOP.shade(0.68), 0.006)
    pocket = decal(torso, FRONT, [(0.085, 1.1), (0.12, 1.02), (0.132, 1.025), (0.097, 1.105)], TOP.shade(0.5))
    # The back is what a player sees most of.
    chevron = decal(torso, BACK, [(0, 1.235), (0.2, 1.33), (0.2, 1.37), (0, 1.285)], look.accent)
    return _collar(look, TOP.shade(0.68), 0.018, 0.004, look.accent) + shirt + (lapel + pocket + chevron).paired()


def _tie(torso: Mesh, ink: Ink) -> Mesh:
    return decal(torso, FRONT, [(0, 1.18), (0.021, 1.21), (0.01, 1.46), (-0.01, 1.46), (-0.021, 1.21)], ink, 0.005)


def _suit(torso: Mesh, look: Look) -> Mesh:
    shirt = decal(torso, FRONT, [(0, 1.15), (0.072, 1.48), (-0.072, 1.48)], WHITE)
    lapel = decal(torso, FRONT, [(0, 1.13), (0.108, 1.37), (0.066, 1.46)], TOP.shade(0.62), 0.007)
    pocket = decal(torso, FRONT, rectangle(0.07, 1.01, 0.14, 1.026), TOP.shade(0.55))
    button = decal(torso, FRONT, oval(0, 1.09, 0.01, 0.01, 4), BLACK)
    return _collar(look, WHITE, 0.016) + shirt + _tie(torso, look.accent) + button + (lapel + pocket).paired()


def _belt(look: Look, ink: Ink) -> Mesh:
    girth = look.girth
    strap = loft([level_ring(y, 0.184 * girth, -0.129 * girth, 0.129 * girth, 12, 2.5) for y in (0.92, 0.975)], ink)
    pouch = box(0.045, 0.11, 0.08, ink).at(0.19 * girth, 0.92, -0.03)
    return strap + pouch.paired() + box(0.05, 0.04, 0.01, STEEL).at(0, 0.948, 0.13 * girth)


def _uniform(torso: Mesh, look: Look) -> Mesh:
    pocket = decal(torso, FRONT, rectangle(0.055, 1.22, 0.135, 1.3), TOP.shade(0.68))
    badge = decal(torso, FRONT, oval(0.095, 1.335, 0.021, 0.026, 6), GOLD)
    epaulette = box(0.1, 0.012, 0.045, look.accent).turned(roll=-18).at(0.14, 1.45, -0.008)
    details = _tie(torso, look.accent) + badge + (pocket + epaulette).paired()
    return _collar(look, TOP.shade(0.8), 0.016) + _belt(look, BLACK) + details


def _fatigues(torso: Mesh, look: Look) -> Mesh:
    plate = rectangle(-0.15, 1.02, 0.15, 1.38, 0.04)
    armour = join(decal(torso, view, plate, look.accent, 0.008) for view in (FRONT, BACK))
    pouches = join(box(0.068, 0.1, 0.045, OLIVE).at(x, 1.12, 0.14 * look.girth) for x in (-0.08, 0, 0.08))
    pack = box(0.25, 0.29, 0.12, look.accent, 0.025).at(0, 1.23, -0.17)
    return _collar(look, TOP.shade(0.7), 0.02) + armour + pouches + pack + _belt(look, CHARCOAL)


OUTFITS: dict[Outfit, Callable[[Mesh, Look], Mesh]] = {
    "tee": _tee,
    "vest": _vest,
    "jumper": _jumper,
    "hoodie": _hoodie,
    "jacket": _jacket,
    "suit": _suit,
    "uniform": _uniform,
    "fatigues": _fatigues,
}
