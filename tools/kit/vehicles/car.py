"""Puts a car together from its design: shell, trim, lamps, interior and wheels."""

from collections.abc import Callable

from ..decals import ABOVE, BACK, FRONT, SIDE, View, decal
from ..lettering import outlines
from ..mesh import Mesh, join
from ..model import Model, Node
from ..palette import BLACK, CHARCOAL, CHROME, GUNMETAL, NAVY, ORANGE, PAINT, STEEL, WHITE, Ink
from ..shapes import Point, box, lathe, loft, oval, rectangle
from ..space import SIDES, Vec
from . import parts, shell
from .design import Design

LAMPS = {"HeadLamp": "HeadLamps", "BrakeLamp": "BrakeLamps", "ReverseLamp": "ReverseLamps",
         "SirenRed": "SirenRed", "SirenBlue": "SirenBlue"}

# Decals on a car stand this far from the paint, and from each other.
LAYER = 0.004

Livery = Callable[[Design, Mesh], Mesh]
Printer = Callable[[list[Point], Ink, int], Mesh]  # Puts an outline on one end of the car, in a layer.

_HEAD_LAMP = Ink(material="HeadLamp")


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


def _square_face(front: Printer, width: float, y: float) -> Mesh:
    inner, outer, grille = width * 0.5, width * 0.88, width * 0.43
    lamp = front([(inner, y - 0.08), (outer, y - 0.07), (outer + 0.06, y + 0.07), (inner, y + 0.055)], BLACK, 1)
    lamp += front([(inner + 0.02, y - 0.06), (outer - 0.04, y - 0.055), (outer - 0.02, y + 0.052),
                   (inner + 0.02, y + 0.04)], _HEAD_LAMP, 2)
    lamp += front([(outer - 0.03, y - 0.055), (outer, y - 0.052), (outer + 0.04, y + 0.055),
                   (outer - 0.01, y + 0.053)], ORANGE, 2)
    mouth = [(0.05 - grille, y - 0.13), (grille - 0.05, y - 0.13), (grille, y + 0.05), (-grille, y + 0.05)]
    bars = join(front(rectangle(0.05 - grille, bar, grille - 0.05, bar + 0.014), STEEL, 2)
                for bar in (y - 0.09, y - 0.04, y + 0.01))
    return lamp.paired() + front(mouth, BLACK, 1) + bars


def _round_face(front: Printer, width: float, y: float) -> Mesh:
    x = width * 0.66
    lamp = front(oval(x, y + 0.02, 0.12, 0.105, 10), BLACK, 1) + front(oval(x, y + 0.02, 0.1, 0.087, 10), _HEAD_LAMP, 2)
    mouth = front(rectangle(-0.34, y - 0.11, 0.34, y + 0.04, 0.05), BLACK, 1)
    return lamp.paired() + mouth + front(rectangle(-0.32, y - 0.04, 0.32, y - 0.02), CHROME, 2)


def _sleek_face(front: Printer, width: float, y: float) -> Mesh:
    inner, outer = width * 0.46, width * 0.9
    lamp = front([(inner, y - 0.015), (outer - 0.06, y - 0.02), (outer, y + 0.14), (inner + 0.1, y + 0.075)], BLACK, 1)
    lamp += front([(inner + 0.05, y), (outer - 0.08, y), (outer - 0.035, y + 0.11), (inner + 0.12, y + 0.06)],
                  _HEAD_LAMP, 2)
    return lamp.paired() + front([(-0.46, y - 0.17), (0.46, y - 0.17), (0.34, y - 0.03), (-0.34, y - 0.03)], BLACK, 1)


_FACES = {"square": _square_face, "round": _round_face, "sleek": _sleek_face}


def _tail(back: Printer, width: float, y: float) -> Mesh:
    inner = width * 0.5
    lamps = back(rectangle(inner - 0.075, y, width * 0.97, y + 0.15), BLACK, 1)
    lamps += back(rectangle(inner + 0.04, y + 0.015, width * 0.955, y + 0.135), Ink(material="BrakeLamp"), 2)
    lamps += back(rectangle(inner - 0.06, y + 0.015, inner + 0.03, y + 0.135), Ink(material="ReverseLamp"), 2)
    plate = back(rectangle(-0.22, y - 0.07, 0.22, y + 0.06), WHITE, 1)
    plate += join(back(stroke, NAVY, 2) for stroke in outlines("CIT 10", (0, y - 0.005), 0.07, backwards=True))
    return lamps.paired() + plate + back(rectangle(-0.3, y + 0.09, 0.3, y + 0.11), CHROME, 1)


def _ends(design: Design, hull: Mesh, bumpers: Ink) -> Mesh:
    width, length = design.size.x, design.size.z
    painted = hull.only("Paint")

    def printer(view: View) -> Printer:
        return lambda outline, ink, layer: decal(painted, view, outline, ink, LAYER * layer, length - 0.3)

    ends = _FACES[design.face](printer(FRONT), width, design.lamp_height)
    ends += _tail(printer(BACK), width, design.lamp_height + (0.08 if design.face == "sleek" else 0))
    bumper = _bumper(design, bumpers)
    plate = box(0.38, 0.09, 0.02, WHITE).at(0, design.floor + 0.13, length + 0.04)
    pipe = lathe([(0.04, 0), (0.04, 0.2)], CHROME, 6, cap_ink=BLACK).turned(pitch=90).at(*_exhaust(design))
    return ends + pipe.paired() + bumper + bumper.turned(yaw=180) + plate


def _exhaust(design: Design) -> Vec:
    return Vec(design.size.x * 0.55, design.floor + 0.04, -design.size.z - 0.07)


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


def _lids(design: Design, hull: Mesh) -> Mesh:
    """The left seams of the bonnet and the boot, where the car has them."""
    rear, front = design.cabin.base
    x, end = design.size.x * 0.62, design.size.z - 0.07
    spans = [(start, stop) for start, stop in ((front, end), (-end, rear)) if stop - start > 0.3]
    return join(decal(hull.only("Paint"), ABOVE, rectangle(x, start, x + 0.012, stop), PAINT.shade(0.4), LAYER)
                for start, stop in spans)


def _seat_places(design: Design) -> list[Vec]:
    return [Vec(design.size.x * 0.36 * side, design.seat_height, z) for z in design.seat_rows for side in SIDES]


def _interior(design: Design) -> Mesh:
    places = _seat_places(design)
    front = design.cabin.base[1]
    dash = box(design.size.x * 1.62, 0.16, 0.34, CHARCOAL).at(0, design.belt_at(front) - 0.03, front - 0.24)
    return join(parts.seat().at(*place) for place in places) + parts.controls().at(*places[0]) + dash


def car(design: Design, livery: Livery | None = None, bumpers: Ink = GUNMETAL, rims: Ink = CHROME) -> Model:
    """`livery` adds to the bodywork, which it is given to print on."""
    hull = shell.hull(design)
    bodywork = hull + shell.cabin(design)
    body = bodywork + _ends(design, hull, bumpers) + _interior(design)
    body += (_doors(design, hull) + _lids(design, hull)).paired()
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
