"""An open parachute. The origin is in the harness, between the shoulders."""

from .mesh import join
from .model import Model, Node
from .palette import CHARCOAL, OLIVE, ORANGE, WHITE
from .shapes import box, loft, rod
from .space import SIDES, Vec, cos, sin

CELLS = 9
RADIUS = 3.3
SPAN = 96  # degrees

# The wing's section, as how far forward and how far out from the harness.
_SECTION = ((0.95, 0), (0.85, 0.2), (0.3, 0.3), (-1, 0.04), (-1, 0), (0, -0.03))


def _on_arc(rib: int, forward: float, out: float = 0) -> Vec:
    angle = SPAN * (rib / CELLS - 0.5)
    taper = 1 - 0.3 * (2 * angle / SPAN) ** 2
    return Vec((RADIUS + out) * sin(angle), (RADIUS + out) * cos(angle), forward * taper)


def parachute() -> Model:
    ribs = [[_on_arc(rib, *point) for point in _SECTION] for rib in range(CELLS + 1)]
    wing = loft(ribs, lambda cell, _: WHITE if cell % 2 else ORANGE, 40)
    hands = {side: Vec(0.3 * side, 0.42, 0.08) for side in SIDES}
    lines = join(rod(hands[1 if rib > CELLS / 2 else -1], _on_arc(rib, forward), 0.006, CHARCOAL, 3)
                 for rib in (0, 2, 4, 5, 7, 9) for forward in (0.7, -0.7))
    risers = join(rod(Vec(0.14 * side, 0, -0.05), hand, 0.014, CHARCOAL, 4) for side, hand in hands.items())
    pack = box(0.3, 0.38, 0.14, OLIVE, 0.03).at(0, -0.2, -0.18)
    return Model([Node("Canopy", wing + lines + risers + pack)])
