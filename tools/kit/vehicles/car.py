"""Puts a car together from its design: shell, trim, lamps, interior and wheels."""

from collections.abc import Callable

from ..decals import BACK, FRONT, SIDE, decal
from ..mesh import Mesh, join
from ..model import Model, Node
from ..palette import BLACK, CHARCOAL, CHROME, GUNMETAL, ORANGE, PAINT, STEEL, WHITE, Ink
from ..shapes import Point, box, lathe, loft, rectangle
from ..space import SIDES, Vec
from . import parts, shell
from .design import Design

LAMPS = {"HeadLamp": "HeadLamps", "BrakeLamp": "BrakeLamps", "ReverseLamp": "ReverseLamps",
         "SirenRed": "SirenRed", "SirenBlue": "SirenBlue"}

# Decals on a car stand this far from the paint, and from each other.
LAYER = 0.004

Livery = Callable[[Design, Mesh], Mesh]


def _bumper(design: Design, ink: Ink) -> Mesh:
    """The front one, which wraps round the corners."""
    length, low = design.size.z, design.floor + 0.04
    reach = min(0.4, length - design.axle - design.arch_radius - 0.02)
    rings = []
    for inset, out in ((reach, Vec(1, 0, 0)), (0.2, Vec(1, 0, 0.2)), (0.06, Vec(0.8, 0, 0.6)), (0, Vec(0.3, 0, 1))):
        place = Vec(design.half_width_at(length - inset), low, length - inset)
        section = ((-0.08, 0), (0.015, 0), (0.04, 0.05), (0.04, 0.13), (-0.02, 0.17))
        rings.append([place + out * reach_out + Vec(0, up, 0) for reach_out, up in section])
    rings += [[point.on_side(-1) for point in ring] for ring in rings[::-1]]
    return loft(rings, ink, 50)


def _ends(design: Design, hull: Mesh, bumpers: Ink) -> Mesh:
    width, length, y = design.size.x, design.size.z, design.lamp_height

    def front(outline: list[Point], ink: Ink, layer: int = 1) -> Mesh:
        return decal(hull, FRONT, outline, ink, LAYER * layer, length - 0.3)

    def back(outline: list[Point], ink: Ink, layer: int = 1) -> Mesh:
        return decal(hull, BACK, outline, ink, LAYER * layer, length - 0.3)

    inner, outer, grille = width * 0.5, width * 0.88, width * 0.43
    lamps = front([(inner, y - 0.08), (outer, y - 0.07), (outer + 0.06, y + 0.07), (inner, y + 0.055)], BLACK)
    lamps += front([(inner + 0.02, y - 0.06), (outer - 0.04, y - 0.055), (outer - 0.02, y + 0.052),
                    (inner + 0.02, y + 0.04)], Ink(material="HeadLamp"), 2)
    lamps += front([(outer - 0.03, y - 0.055), (outer, y - 0.052), (outer + 0.04, y + 0.055),
                    (outer - 0.01, y + 0.053)], ORANGE, 2)
    tail = y + 0.07
    lamps += back(rectangle(inner + 0.06, tail - 0.06, width * 0.96, tail + 0.065, 0.02), Ink(material="BrakeLamp"))
    lamps += back(rectangle(inner - 0.06, tail - 0.045, inner + 0.05, tail + 0.05), Ink(material="ReverseLamp"))

    face = front([(0.05 - grille, y - 0.13), (grille - 0.05, y - 0.13), (grille, y + 0.05), (-grille, y + 0.05)], BLACK)
    face += join(front(rectangle(0.05 - grille, bar, grille - 0.05, bar + 0.014), STEEL, 2)
                 for bar in (y - 0.09, y - 0.04, y + 0.01))
    face += back(rectangle(-0.21, y - 0.07, 0.21, y + 0.06), WHITE)
    face += join(back(rectangle(x, y - 0.04, x + 0.04, y + 0.03), CHARCOAL, 2) for x in (-0.16, -0.1, 0, 0.06, 0.12))
    bumper = _bumper(design, bumpers)
    plate = box(0.38, 0.09, 0.02, WHITE).at(0, design.floor + 0.13, length + 0.04)
    pipe = lathe([(0.04, 0), (0.04, 0.2)], STEEL, 6, cap_ink=BLACK).turned(pitch=90).at(*_exhaust(design))
    return (lamps + pipe).paired() + face + bumper + bumper.turned(yaw=180) + plate


def _exhaust(design: Design) -> Vec:
    return Vec(design.size.x * 0.55, design.floor + 0.02, -design.size.z - 0.05)


def _doors(design: Design, hull: Mesh) -> Mesh:
    """The seams, handles and mirror of the left side."""
    cabin = design.cabin
    belt = design.belt_at(0)
    painted = hull.only("Paint")
    seams = join(decal(painted, SIDE, rectangle(z - 0.007, design.floor + 0.07, z + 0.007, belt), PAINT.shade(0.3),
                       LAYER * 2) for z in design.doors)
    handles = join(box(0.03, 0.028, 0.14, CHROME).at(design.size.x + 0.005, belt - 0.15, z + 0.16)
                   for z in design.doors[1:])
    tall = 0.11 + 0.12 * (design.size.y - 0.6)
    mirror = box(0.17, tall, 0.07, PAINT, 0.018) + box(0.13, tall - 0.04, 0.004, STEEL).at(z=-0.036)
    mirror += box(0.1, 0.03, 0.04, BLACK).at(-0.09, -0.035)
    z = cabin.base[1] - 0.24
    return seams + handles + mirror.at(design.size.x + 0.04, design.belt_at(z) + 0.09, z)


def _seat_places(design: Design) -> list[Vec]:
    return [Vec(design.size.x * 0.39 * side, design.seat_height, z) for z in design.seat_rows for side in SIDES]


def _interior(design: Design) -> Mesh:
    places = _seat_places(design)
    front = design.cabin.base[1]
    dash = box(design.size.x * 1.62, 0.16, 0.34, CHARCOAL).at(0, design.belt_at(front) - 0.03, front - 0.24)
    return join(parts.seat().at(*place) for place in places) + parts.controls().at(*places[0]) + dash


def car(design: Design, livery: Livery | None = None, bumpers: Ink = GUNMETAL, rims: Ink = CHROME) -> Model:
    """`livery` adds to the bodywork, which it is given to print on."""
    hull = shell.hull(design)
    bodywork = hull + shell.cabin(design)
    body = bodywork + _ends(design, hull, bumpers) + _doors(design, hull).paired() + _interior(design)
    if livery:
        body += livery(design, bodywork.only("Paint"))

    damage = parts.crumple(design.size.x, design.cabin.height, design.size.z)
    nodes = []
    for material, name in LAMPS.items():
        if body.only(material).triangles:
            nodes.append(Node(name, body.only(material), damage=damage))
            body = body.without(material)

    wheel = parts.wheel(design.wheel_radius, 0.12 + 0.3 * design.wheel_radius, rims)
    for name, z in (("F{}", design.axle), ("R{}", -design.axle)):
        nodes += parts.axle(name, wheel, Vec(design.size.x * 0.9, design.wheel_radius, z))
    nodes += [Node(f"Seat.{index}", position=place) for index, place in enumerate(_seat_places(design))]
    return Model([Node("Body", body, damage=damage), *nodes, parts.nitro(_exhaust(design))], {"Paint": design.color})
