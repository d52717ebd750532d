"""Street furniture."""

from .mesh import Mesh, join
from .model import Model, Node
from .palette import BLACK, CHARCOAL, GOLD, IRON, RED, STEEL, TEAL, WHITE, WOOD, Ink
from .shapes import BEVELLED, box, lathe, loft, rectangle, rod, slab, tube
from .space import Vec, cos, sin


def _prop(mesh: Mesh) -> Model:
    return Model([Node("Prop", mesh.dimmed(0, 0.35, 0.75))])


def street_lamp() -> Model:
    """The middle of the lantern is 4 m up."""
    post = lathe([(0.17, 0), (0.17, 0.12), (0.115, 0.2), (0.1, 0.85), (0.125, 0.92), (0.06, 1.05), (0.045, 3.5),
                  (0.085, 3.56), (0.04, 3.64), (0.15, 3.78)], IRON)
    lantern = lathe([(0.135, 3.78), (0.24, 4.24)], Ink(material="Lamp"), 6, BEVELLED)
    bars = rod(Vec(0, 3.77, 0.14), Vec(0, 4.25, 0.245), 0.016, IRON, 3).ringed(6)
    cap = lathe([(0.3, 4.23), (0.3, 4.27), (0.12, 4.42), (0.03, 4.48), (0.05, 4.54), (0, 4.66)], IRON, 6, BEVELLED)
    return _prop(post + lantern + bars + cap + box(0.56, 0.035, 0.035, IRON).at(y=3.36))


def traffic_light() -> Model:
    pole = lathe([(0.11, 0), (0.11, 0.5), (0.055, 0.6), (0.055, 2.5)], IRON)
    housing = box(0.3, 0.92, 0.24, CHARCOAL, 0.03) + box(0.46, 1.08, 0.02, GOLD).at(z=-0.04)
    arc = range(-100, 101, 50)
    visor = loft([[Vec(radius * sin(angle), radius * cos(angle), z + reach * cos(angle * 0.7))
                   for radius, z, reach in ((0.125, 0.12, 0), (0.12, 0.14, 0.13), (0.11, 0.12, 0))] for angle in arc],
                 BLACK, caps=(False, False))
    for material, y in (("Red", 0.28), ("Amber", 0), ("Green", -0.28)):
        lens = lathe([(0.105, 0.12), (0, 0.15)], Ink(material=material), 10).turned(pitch=90)
        housing += (lens + visor).at(y=y)
    button = box(0.12, 0.18, 0.08, GOLD).at(0, 1.15, 0.08)
    return _prop(pole + button + housing.at(y=2.95))


def bench() -> Model:
    """The seat is 0.45 m high, for the sit clip."""
    slat = slab(rectangle(-0.052, -0.018, 0.052, 0.018, 0.01), 1.8, WOOD)
    slats = join(slat.at(0, 0.432, z) for z in (-0.17, -0.05, 0.07, 0.19))
    slats += join(slat.turned(pitch=78).at(0, y, -0.235 - (y - 0.56) * 0.21) for y in (0.58, 0.7, 0.82))

    def bar(*path: tuple[float, float]) -> Mesh:
        return tube([(Vec(0.76, y, z), 0.03) for y, z in path], IRON, 4)

    frame = bar((0, -0.32), (0.4, -0.23), (0.88, -0.34)) + bar((0.39, -0.24), (0.39, 0.22))
    frame += bar((0, 0.26), (0.4, 0.2), (0.6, 0.23), (0.66, 0.15), (0.65, -0.28))
    return _prop(slats + frame.paired())


def litter_bin() -> Model:
    def staves(band: int, side: int) -> Ink:
        return TEAL.shade(0.75 if side % 2 else 1) if band == 2 else IRON

    drum = lathe([(0.24, 0), (0.24, 0.07), (0.22, 0.09), (0.27, 0.7), (0.29, 0.71), (0.29, 0.77), (0.23, 0.77)],
                 staves, 12, BEVELLED, BLACK)
    lid = lathe([(0.29, 0.92), (0.27, 0.98), (0.15, 1.05), (0, 1.07)], IRON, 12)
    return _prop(drum + lid + box(0.05, 0.17, 0.03, IRON).at(0, 0.85, 0.255).ringed(4).turned(yaw=45))


def hydrant() -> Model:
    profile = [(0.16, 0), (0.16, 0.05), (0.105, 0.07), (0.105, 0.52), (0.15, 0.53), (0.15, 0.57), (0.115, 0.58),
               (0.095, 0.67), (0.03, 0.72), (0.03, 0.77)]
    barrel = lathe(profile, [RED] * 6 + [WHITE, WHITE, STEEL], 10)
    outlet = lathe([(0.05, 0.08), (0.05, 0.15), (0.065, 0.15), (0.065, 0.18), (0.02, 0.21)], [RED] + [WHITE] * 3, 6)
    main_outlet = outlet.stretched(1.3, 1, 1.3).turned(pitch=90).at(y=0.33)
    return _prop(barrel + outlet.turned(roll=90).at(y=0.41).paired() + main_outlet)
