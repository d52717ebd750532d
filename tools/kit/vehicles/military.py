"""The tank, the helicopter and the jet."""

from ..decals import ABOVE, SIDE, decal
from ..mesh import Mesh, join
from ..model import Clip, Model, Node
from ..palette import BLACK, CHARCOAL, GLASS, GOLD, GUNMETAL, OLIVE, PAINT, RED, RUBBER, SLATE, STEEL, WHITE, WOOD, Ink
from ..shapes import BEVELLED, Point, Ring, ball, box, lathe, level_ring, loft, oval, rectangle, rod, slab, tube
from ..shapes import upright_ring
from ..space import Vec, cos, euler, sin
from . import parts

_HEAD_LAMP = Ink(material="HeadLamp")


def _along_z(profile: list[Point], inks: Ink | list[Ink], sides: int = 8, cap_ink: Ink | None = None) -> Mesh:
    return lathe(profile, inks, sides, cap_ink=cap_ink).turned(pitch=90)


def _track() -> Mesh:
    """The left one, as a belt of links."""
    path = [(2.55 + 0.36 * sin(angle), 0.68 + 0.36 * cos(angle)) for angle in (0, 45, 90, 135)]
    path += [(2.1 - 0.3 * link, 0.0) for link in range(15)]
    path += [(-z, y) for z, y in path[3::-1]]
    rings = []
    for z, y in path + path[:1]:
        inner_z, inner_y = z * 0.975, y + (0.55 - y) * 0.13
        rings.append([Vec(1.05, y, z), Vec(1.65, y, z), Vec(1.65, inner_y, inner_z), Vec(1.05, inner_y, inner_z)])
    return loft(rings, lambda band, _: RUBBER if band % 2 else GUNMETAL, BEVELLED, caps=(False, False))


def _turret() -> Node:
    shell = loft([level_ring(y, half_width, back, front, 10, 3.2) for y, half_width, back, front in
                  ((0, 0.9, -1.0, 0.95), (0.16, 1.2, -1.6, 1.3), (0.66, 0.98, -1.5, 0.9), (0.74, 0.8, -1.3, 0.7))],
                 PAINT, 25).dimmed(0, 0.5, 0.65)
    mark = decal(shell, SIDE, [(-0.6, 0.25), (-0.1, 0.25), (-0.35, 0.6)], WHITE, 0.006).paired()
    hatch = lathe([(0.34, 0.72), (0.34, 0.86), (0.26, 0.93), (0, 0.95)], PAINT.shade(0.8), 10).at(0.38, 0, -0.35)
    gun = rod(Vec(0.38, 1.03, -0.2), Vec(0.38, 1.06, 0.6), 0.03, BLACK) + box(0.1, 0.2, 0.3, BLACK).at(0.38, 1, -0.1)
    stowage = box(1.4, 0.36, 0.36, OLIVE.shade(0.6), 0.05).at(0, 0.42, -1.7)
    aerial = rod(Vec(-0.65, 0.7, -1.1), Vec(-0.68, 2, -1.25), 0.012, BLACK, 3)
    barrel = _along_z([(0.19, 0.2), (0.15, 0.7), (0.11, 0.75), (0.1, 1.5), (0.14, 1.55), (0.14, 2), (0.095, 2.05),
                       (0.09, 2.9), (0.14, 2.92), (0.14, 3.2)], PAINT.shade(0.85), cap_ink=BLACK)
    barrel += box(0.72, 0.46, 0.5, PAINT.shade(0.7), 0.08).at(z=0.1)
    fire = Node("Fire", position=Vec(0, 0, 3.2))
    return Node("Turret", shell + mark + hatch + gun + stowage + aerial, Vec(0, 1.52, 0.1),
                [Node("Barrel", barrel, Vec(0, 0.42, 1.05), [fire])])


def tank() -> Model:
    hull = slab([(-2.9, 0.85), (-2.5, 0.4), (2.4, 0.4), (3, 0.95), (3, 1.1), (-2.9, 1.1)], 2.1, PAINT.shade(0.7))
    deck = slab([(-3, 1.06), (3.08, 1.06), (2.9, 1.2), (1.6, 1.53), (-2.75, 1.53), (-3, 1.3)], 3.3, PAINT, 0.09)
    skirt = join(box(0.06, 0.4, 0.98, PAINT.shade(0.82), 0.015).at(1.68, 0.98, 1.02 * panel) for panel in range(-2, 3))
    vents = join(decal(deck, ABOVE, rectangle(0.15, z, 1.1, z + 0.09), BLACK, 0.005) for z in (-2.6, -2.4, -2.2))
    idlers = join(lathe([(0.29, 0), (0.29, 0.44)], GUNMETAL).turned(roll=-90).at(1.12, 0.68, z) for z in (-2.53, 2.53))
    drum = lathe([(0.24, 0), (0.24, 0.8)], OLIVE.shade(0.7)).turned(roll=-90).at(0.15, 1.3, -3.15)
    guard = box(0.3, 0.2, 0.26, CHARCOAL, 0.03).at(1.2, 1.36, 2.6)
    log = box(0.3, 0.16, 1.0, WOOD.shade(0.6)).at(1.38, 1.6, -1.9)
    body = hull + deck + log + (_track() + skirt + vents + idlers + drum + guard).paired()

    damage = parts.crumple(1.65, 1.53, 3.1)
    nodes = [Node("Body", body, damage=damage), _turret(), Node("Seat.0", position=Vec(0, 0.42, 0.6)),
             Node("HeadLamps", box(0.22, 0.13, 0.02, _HEAD_LAMP).at(1.2, 1.37, 2.735).paired(), damage=damage),
             Node("BrakeLamps", box(0.2, 0.1, 0.03, Ink(material="BrakeLamp")).at(1.35, 1.2, -3).paired()),
             parts.nitro(Vec(0.6, 0.95, -2.9), 1.3)]
    wheel = parts.wheel(0.46, 0.46, OLIVE, 4)
    for name, z in (("F{}", 1.6), ("M{}1", 0.53), ("M{}2", -0.53), ("R{}", -1.6)):
        nodes += parts.axle(name, wheel, Vec(1.37, 0.5, z))
    return Model(nodes, {"Paint": 0x748250})


def _wing(stations: list[tuple[float, float, float, float]], ink: Ink, thickness: float = 0.03) -> Mesh:
    """Through (x, y, trailing z, leading z) stations; its thickness is a share of the chord."""
    rings: list[Ring] = []
    for x, y, back, front in stations:
        chord, crest = front - back, back + 0.65 * (front - back)
        rings.append([Vec(x, y, front), Vec(x, y + chord * thickness, crest), Vec(x, y, back),
                      Vec(x, y - chord * thickness, crest)])
    return loft(rings, ink, 30)


def _rotor(blades: int, radius: float, chord: float) -> Mesh:
    blade = _wing([(0.06 * radius, 0, -chord / 4, chord / 4), (0.2 * radius, 0, -chord / 2, chord / 2),
                   (0.9 * radius, 0, -chord / 2, chord / 2)], CHARCOAL, 0.06)
    blade += _wing([(0.9 * radius, 0, -chord / 2, chord / 2), (radius, 0, -chord / 2, chord / 4)], GOLD, 0.06)
    return blade.ringed(blades) + lathe([(chord, -0.05), (chord, 0.04), (chord / 3, 0.12)], GUNMETAL)


def _glazed(rings: list[Ring], windows: set[tuple[int, int]]) -> Mesh:
    """A fuselage with a dark lining. A window is a band, and a strip counted down from the top on both sides."""
    def ink(band: int, side: int) -> Ink:
        return GLASS if (band, min(side, len(rings[0]) - 1 - side)) in windows else PAINT

    shell = loft(rings, ink, 50)
    return shell + shell.without("Glass").inside_out().inked(CHARCOAL)


def helicopter() -> Model:
    sections = ((2.55, 0.12, 0.95, 1.12), (2.35, 0.48, 0.68, 1.36), (1.95, 0.74, 0.54, 1.8), (1.3, 0.88, 0.48, 2.16),
                (1.2, 0.89, 0.48, 2.19), (0.3, 0.92, 0.48, 2.25), (0.18, 0.92, 0.48, 2.25), (-0.6, 0.88, 0.52, 2.25),
                (-1.3, 0.66, 0.85, 2.2), (-2, 0.3, 1.45, 2.08))
    windows = {(band, strip) for band in (1, 2, 4, 6) for strip in (1, 2)} | {(1, 0), (2, 0)}
    cabin = _glazed([upright_ring(*section, 12, 2.5) for section in sections], windows).dimmed(0.4, 1.4, 0.7)
    stripe = decal(cabin.only("Paint"), SIDE, [(-1.3, 1.0), (2.5, 0.8), (2.5, 0.94), (-1.5, 1.28)], WHITE, 0.006)
    boom = loft([upright_ring(*section, 8) for section in ((-1.9, 0.31, 1.44, 2.09), (-4.4, 0.16, 1.76, 2.08),
                                                           (-4.9, 0.14, 1.81, 2.08), (-5.7, 0.09, 1.9, 2.08))],
                [PAINT, WHITE, PAINT])
    engine = loft([upright_ring(*section, 8, 3) for section in ((0.9, 0.2, 2.1, 2.25), (0.4, 0.46, 2.14, 2.58),
                                                                (-1, 0.46, 2.1, 2.58), (-1.7, 0.22, 2, 2.36))],
                  WHITE, 50)
    fin = slab([(-5.2, 2), (-5.6, 1.3), (-5.85, 1.3), (-5.75, 2), (-6.15, 3.1), (-5.8, 3.1)], 0.08, PAINT)
    tailplane = _wing([(0, 1.95, -4.5, -4), (0.95, 1.95, -4.5, -4.2)], PAINT, 0.06)
    skid = tube([(Vec(1, y, z), 0.05) for y, z in ((0.05, -1.2), (0.05, 1.7), (0.12, 1.95), (0.28, 2.12))], CHARCOAL, 6)
    skid += join(tube([(Vec(x, y, z), 0.04) for x, y in ((1, 0.05), (0.9, 0.4), (0.55, 0.62))], CHARCOAL, 5)
                 for z in (-0.6, 1.15))
    exhaust = _along_z([(0.12, 0), (0.1, 0.5)], GUNMETAL, cap_ink=BLACK).at(0.28, 2.36, -1.8)
    seats = [Vec(0.36 * side, 0.72, z) for z in (0.85, -0.2) for side in (1, -1)]
    inside = join(parts.seat().at(*seat) for seat in seats) + parts.controls().at(*seats[0])
    inside += box(1.1, 0.3, 0.3, CHARCOAL).at(0, 1.2, 1.75) + box(1.2, 0.04, 2.4, CHARCOAL).at(0, 0.7, 0.6)
    mast = rod(Vec(0, 2.5, 0), Vec(0, 2.9, 0), 0.08, STEEL) + ball(0.16, 0.16, 0.16, CHARCOAL).at(0, 0.48, 2)
    body = cabin + boom + engine + fin + mast + inside + (stripe + tailplane + skid + exhaust).paired()

    # Each step is well under half a turn, so that it is interpolated the right way round.
    spin = Clip("fly", {"Rotor": [euler(yaw=60 * key) for key in range(13)],
                        "TailRotor": [euler(pitch=120 * key) for key in range(13)]})
    nodes = [Node("Body", body, damage=parts.crumple(0.9, 2.6, 6.2)),
             Node("Rotor", _rotor(4, 4.7, 0.28), Vec(0, 2.9, 0)),
             Node("TailRotor", _rotor(2, 0.75, 0.13).turned(roll=-90), Vec(0.16, 2.05, -5.55)),
             Node("HeadLamps", _along_z([(0.11, 0), (0.11, 0.1)], _HEAD_LAMP).at(0, 0.45, 2.07)),
             Node("SirenRed", ball(0.06, 0.07, 0.06, Ink(material="SirenRed"), 6, 3).at(0, 3.14, -5.98))]
    nodes += [Node(f"Seat.{index}", position=seat) for index, seat in enumerate(seats)]
    return Model(nodes, {"Paint": 0x2f5490}, clips=[spin])


def _undercarriage() -> Node:
    legs = rod(Vec(0, 0.28, 3.3), Vec(0, 1.3, 3.4), 0.05, STEEL)
    legs += rod(Vec(1.08, 0.28, -1.4), Vec(0.7, 1.3, -1.4), 0.06, STEEL).paired()
    wheel = parts.wheel(0.28, 0.16, STEEL)
    pairs = parts.axle("F{}", wheel, Vec(0.13, 0.28, 3.3)) + parts.axle("R{}", wheel, Vec(1.18, 0.28, -1.4))
    return Node("Gear", legs, children=pairs)


def jet() -> Model:
    sections = ((6.6, 0.01, 1.46, 1.48), (5.9, 0.24, 1.28, 1.7), (5, 0.42, 1.16, 1.92), (3.6, 0.56, 1.1, 2.06),
                (1.8, 0.66, 1.08, 2.24), (-0.5, 0.95, 1.05, 2.2), (-3.4, 0.98, 1.1, 2.04), (-4.7, 0.9, 1.16, 1.94))
    fuselage = loft([upright_ring(*section, 12, 2.4) for section in sections], [SLATE.shade(0.5)] * 2 + [PAINT] * 5, 50)
    canopy = loft([upright_ring(z, half_width, 1.5, top, 10) for z, half_width, top in
                   ((4.9, 0.1, 1.9), (4.1, 0.38, 2.42), (4.02, 0.39, 2.45), (3.1, 0.46, 2.66), (2.3, 0.42, 2.58),
                    (0.6, 0.2, 2.22))], [GLASS, PAINT, GLASS, GLASS, PAINT], caps=(False, False))
    cockpit = decal(fuselage, ABOVE, oval(0, 3.3, 0.42, 1.3), CHARCOAL, 0.008)
    wing = _wing([(0.5, 1.7, -3, 3), (1.4, 1.68, -3, 0.7), (4.4, 1.62, -3.1, -2.1)], PAINT, 0.022)
    roundel = decal(wing, ABOVE, oval(3, -2, 0.42, 0.42, 10), WHITE, 0.006)
    roundel += decal(wing, ABOVE, oval(3, -2, 0.3, 0.3, 3), SLATE.shade(0.4), 0.012)
    tailplane = _wing([(0.8, 1.55, -4.9, -3.3), (2.6, 1.5, -5.5, -4.8)], PAINT)
    fin = _wing([(0, 0, -4.5, -2.3), (1.5, 0, -4.85, -3.75)], PAINT)
    fin += _wing([(1.5, 0, -4.85, -3.75), (1.9, 0, -4.95, -4.15)], RED)
    intake = loft([[point + Vec(x, 0, 0) for point in upright_ring(z, half_width, 0.98, 1.66, 8, 4)]
                   for z, x, half_width in ((1.9, 0.88, 0.26), (0, 0.85, 0.36), (-3, 0.5, 0.4))],
                  PAINT.shade(0.8), 50, cap_ink=BLACK)
    nozzle = _along_z([(0.3, -5.4), (0.43, -4.9), (0.43, -4.6)], GUNMETAL, 10, BLACK).at(0.44, 1.55)
    missile = _along_z([(0.09, -1), (0.09, 0.7), (0, 1.1)], [WHITE, RED], 6)
    missile += _wing([(0, 0, -1, -0.55), (0.26, 0, -1, -0.85)], SLATE).ringed(4, lambda angle: euler(roll=angle + 45))
    stores = missile.at(2.3, 1.42, -1.2) + missile.at(4.45, 1.62, -2.3)
    left = wing + roundel + tailplane + fin.turned(roll=72).at(0.7, 1.9) + intake + nozzle + stores
    seat = Vec(0, 1.48, 3.2)
    body = (fuselage + left.paired()).dimmed(1, 1.7, 0.75) + canopy + cockpit + parts.seat(0.4).at(0, 1.7, 3.1)
    nodes = [Node("Body", body, damage=parts.crumple(4.4, 3.7, 6.6)), _undercarriage(), Node("Seat.0", position=seat),
             Node("Fire", position=Vec(0, 1.3, 6)), parts.nitro(Vec(0.44, 1.55, -5.3), 3.2)]
    burn = Clip("fly", {}, scales={"Gear": [Vec(0, 0, 0)] * 5,
                                   "Nitro": [Vec(1, 1, length) for length in (1, 1.3, 0.9, 1.2, 1)]})
    return Model(nodes, {"Paint": 0x9aa8b8}, clips=[burn])


def light_beam() -> Model:
    """Lit air, 1 m long down -Z. Cones within cones make it brightest at its core and near the lamp."""
    cones = [lathe([(0.003, 0), (spread * length, length)], Ink(material="Beam"), 20)
             for spread, length in ((0.135, 1), (0.11, 1), (0.08, 0.7), (0.05, 0.4), (0.03, 0.2))]
    return Model([Node("Beam", join(cones).turned(pitch=-90))])
