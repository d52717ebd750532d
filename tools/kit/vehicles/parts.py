"""What vehicles share: wheels, seats, exhaust flames, and the way that they crumple."""

from collections.abc import Callable

from ..mesh import Mesh
from ..model import Node
from ..moves.loops import DRIVER_WHEEL
from ..palette import BLACK, CHARCOAL, CHROME, RUBBER, STEEL, WHITE, Ink, ink
from ..shapes import hoop, lathe, rod, sheet, slab
from ..space import LEFT, SIDES, Y, Vec, ease, wobble

_UPHOLSTERY = ink(0x5a5048)


def wheel(radius: float, width: float, rim: Ink = CHROME, spokes: int = 5) -> Mesh:
    """A left one, about the X axis."""
    half = width / 2
    profile = [(radius * 0.97, -half), (radius, half - 0.035), (radius * 0.9, half), (radius * 0.68, half),
               (radius * 0.6, half - 0.012)]
    tyre = lathe(profile, [RUBBER, RUBBER, RUBBER.shade(1.3), rim], 14, cap_ink=BLACK)
    plan = ((-0.17, 0.02), (0.17, 0.02), (0.09, 0.64), (-0.09, 0.64))
    spoke = sheet([Vec(x * radius, half + 0.008 - 0.02 * z, z * radius) for x, z in plan], rim, Y)
    cap = lathe([(radius * 0.17, half), (0, half + 0.025)], STEEL.shade(0.6), 5)
    return (tyre + spoke.ringed(spokes) + cap).turned(roll=-90)


def axle(name: str, left_wheel: Mesh, left_hub: Vec) -> list[Node]:
    """A pair of wheels; `name` has {} where L or R goes."""
    return [Node("Wheel." + name.format("L" if side == LEFT else "R"),
                 left_wheel if side == LEFT else left_wheel.mirrored(), left_hub.on_side(side)) for side in SIDES]


def seat(width: float = 0.46, color: Ink = _UPHOLSTERY) -> Mesh:
    """Placed as a seat node is, to fit the drive clip."""
    side_view = [(-0.15, 0.1), (0.34, 0.14), (0.34, 0), (-0.26, 0), (-0.48, 0.7), (-0.38, 0.72)]
    return slab(side_view, width, color)


def controls() -> Mesh:
    """A steering wheel, placed as the driver's seat node is."""
    rim = hoop(0.175, 0.018, BLACK, 8, 3) + rod(Vec(0, 0, -0.17), Vec(0, 0, 0.17), 0.024, BLACK, 3).turned(yaw=90)
    column = rod(Vec(), Vec(0, -0.3, 0), 0.04, CHARCOAL, 3)
    return (rim + column).turned(pitch=-70).at(*DRIVER_WHEEL)


def nitro(outlet: Vec, size: float = 1) -> Node:
    """Flames from an outlet on the left, and from its mirror image."""
    flame = lathe([(0.04, 0), (0.1, 0.22), (0.06, 0.55), (0, 1.0)], Ink(WHITE.color, "Flame"), 6)
    flames = (flame + flame.scaled(0.55)).scaled(size).turned(pitch=-90).at(x=outlet.x).paired()
    return Node("Nitro", flames, Vec(0, outlet.y, outlet.z), scale=0)


def crumple(half_width: float, height: float, half_length: float) -> Callable[[Vec], Vec]:
    """Both ends are pushed in and buckle upwards, the roof sags, and every panel is dented."""
    def move(point: Vec) -> Vec:
        from_end = half_length - abs(point.z)
        crush = ease(from_end, 0.9, 0) * (0.2 + 0.07 * point.x / half_width) * (1 if point.z > 0 else -0.7)
        buckle = 0.14 * ease(from_end, 0, 0.6) * ease(from_end, 1.2, 0.6) * ease(point.y, 0.6, 0.9)
        sag = 0.07 * ease(point.y, height - 0.4, height) * (1 + 0.6 * point.x / half_width)
        dent = Vec(wobble(point, 1), wobble(point, 2), wobble(point, 3)) * 0.04
        crinkle = Vec(wobble(point * 3, 4) * ease(from_end, 0.2, 0.5), wobble(point * 3, 5), 0) * 0.018
        return point + dent + crinkle + Vec(0, buckle - sag, -crush)
    return move
