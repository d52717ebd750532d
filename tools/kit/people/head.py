"""Heads: the skull, the face, hair and hats. The origin is between the ears, level with the eyes."""

from ..decals import FRONT, SIDE, decal
from ..mesh import Mesh, join
from ..palette import BLACK, CHARCOAL, GOLD, WHITE, Ink, ink
from ..shapes import BEVELLED, Point, ball, hoop, level_ring, loft, oval, plaque, rod, round_point, tube
from ..space import Vec, cos, look_up, mix, ramp, sin
from .look import Hair, Look

EYE_HEIGHT = 1.648

# Height, half-width, back and front.
_SKULL = [
    (-0.140, 0.036, 0.035, 0.094),
    (-0.118, 0.070, -0.020, 0.112),
    (-0.070, 0.094, -0.075, 0.121),
    (-0.020, 0.104, -0.108, 0.121),
    (0.060, 0.105, -0.116, 0.118),
    (0.103, 0.086, -0.096, 0.094),
    (0.130, 0.045, -0.054, 0.048),
]
_CROWN = 0.134
_SQUARENESS = 2.35

# The hair's lower edge, as (degrees round from the forehead, height); and how thick the hair is.
_SHORT: list[Point] = [(0, 0.074), (45, 0.068), (67, -0.015), (90, 0.014), (112, -0.02), (135, -0.078), (180, -0.085)]
_TIED: list[Point] = [(0, 0.082), (22, 0.07), (45, 0.048), (67, 0.005), (90, 0.005), (130, -0.06), (180, -0.075)]
_HAIR: dict[Hair, tuple[list[Point], float]] = {
    "short": (_SHORT, 0.015),
    "quiff": (_SHORT, 0.014),
    "cropped": (_SHORT, 0.007),
    "balding": (_SHORT, 0.01),
    "afro": ([(0, 0.072), (45, 0.06), (67, 0.0), (90, 0.0), (130, -0.06), (180, -0.08)], 0.045),
    "bob": ([(0, 0.05), (45, 0.046), (67, -0.115), (180, -0.125)], 0.021),
    "long": ([(0, 0.086), (22, 0.068), (45, 0.03), (67, -0.15), (112, -0.18), (180, -0.25)], 0.02),
    "bun": (_TIED, 0.013),
    "ponytail": (_TIED, 0.013),
}


def _on_skull(angle: float, y: float, lift: float) -> Vec:
    """A point over the skull. Below the ears it hangs straight down, as hair does."""
    level = max(y, -0.02 if lift > 0.0195 else -0.06)
    half_width, back, front = (look_up([(row[0], row[column]) for row in _SKULL], level) for column in (1, 2, 3))
    x, z = round_point(angle, _SQUARENESS)
    rise = ramp(y, 0.04, _CROWN)
    out = lift * (1 - 0.6 * rise * rise)
    return Vec(x * (half_width + out), y + lift * rise, (front + back) / 2 + z * ((front - back) / 2 + out))


def _shell(edge: list[Point], thickness: float, color: Ink, top: float = _CROWN, locks: float = 0) -> Mesh:
    """Covers the skull above an edge. `locks` ridges it."""
    angles = [360 * column / 16 for column in range(16)]
    lows = [min(look_up(edge, min(angle, 360 - angle)), top) for angle in angles]
    rings = [[_on_skull(angle, low, -0.004) for angle, low in zip(angles, lows)]]
    for share, floor in ((0.03, -1.0), (0.4, 0.0), (0.7, 0.08), (0.93, 0.123)):
        heights = [min(max(mix(low, top, share), floor), top) for low in lows]
        lifts = [thickness * (1 + locks * (column % 2)) * (0.75 if share < 0.1 and thickness > 0.03 else 1)
                 for column in range(16)]
        rings.append([_on_skull(angle, y, lift) for angle, y, lift in zip(angles, heights, lifts)])
    rings.append([Vec(0, top + thickness if top == _CROWN else top, -0.004)] * 16)
    return loft(rings, color, caps=(False, False)).dimmed(-0.08, 0.12, 0.7)


def _lock(color: Ink, *path: tuple[float, float, float, float]) -> Mesh:
    return tube([(Vec(x, y, z), radius) for x, y, z, radius in path], color, 6, crease=90)


def _hair(look: Look) -> Mesh:
    edge, thickness = _HAIR[look.hair]
    color = look.hair_ink
    if look.hat:
        return _shell(edge, min(thickness, 0.01), color, top=0.06)
    if look.hair == "balding":
        rings = [[_on_skull(angle, y, lift) for y, lift in ((low, 0), (low + 0.01, 0.01), (0.04, 0.012), (0.06, 0))]
                 for angle in range(68, 293, 16) for low in [look_up(edge, min(angle, 360 - angle))]]
        return loft(rings, color)
    hair = _shell(edge, thickness, color, locks=0.25 if thickness < 0.03 else 0.1)
    if look.hair == "quiff":
        hair += join(_lock(color, (x * 0.8, 0.11 - drop, -0.02, 0.02), (x, 0.114 - drop, 0.06, 0.039),
                           (x - 0.008, 0.112 - drop, 0.118, 0.031), (x - 0.022, 0.134 - drop, 0.148, 0))
                     for x, drop in ((-0.046, 0.014), (0, 0), (0.046, 0.014)))
    if look.hair == "short":
        hair += _lock(color, (0.07, 0.105, 0.07, 0.012), (0.025, 0.1, 0.1, 0.033), (-0.04, 0.083, 0.108, 0.027),
                      (-0.098, 0.05, 0.085, 0))
    if look.hair == "bun":
        hair += ball(0.055, 0.05, 0.055, color).at(0, 0.115, -0.11)
    if look.hair == "ponytail":
        hair += _lock(color, (0, 0.07, -0.11, 0.02), (0, 0.075, -0.155, 0.026), (0, 0.02, -0.19, 0.043),
                      (0, -0.08, -0.18, 0.033), (0, -0.18, -0.15, 0))
    return hair


def _peak(color: Ink, reach: float) -> Mesh:
    rings = [[Vec(0.1 * sin(angle), y - 0.014 * sin(angle) ** 2, 0.06 + reach * cos(angle))
              for angle in range(-90, 91, 30)] for y in (0, 0.009)]
    return loft(rings, color, BEVELLED).turned(pitch=10).at(y=0.076)


def _hat(look: Look) -> Mesh:
    color = look.hat_ink
    brow: list[Point] = [(0, 0.054), (90, 0.036), (180, 0.012)]
    if look.hat == "cap":
        return _shell(brow, 0.017, color) + _peak(color.shade(0.6), 0.16).at(y=-0.006)
    if look.hat == "helmet":
        return _shell([(0, 0.048), (50, 0.044), (80, -0.02), (180, -0.05)], 0.031, color) + _peak(color, 0.105)
    if look.hat == "peaked_cap":
        rows = [(0.045, 0.114, 0.13), (0.085, 0.116, 0.132), (0.125, 0.14, 0.16), (0.14, 0.13, 0.15), (0.155, 0, 0)]
        crown = loft([level_ring(y, x, -z, z, 12, 2.2) for y, x, z in rows], [BLACK, color, color, color], 40)
        badge = decal(crown, FRONT, oval(0, 0.1, 0.017, 0.021, 6), GOLD)
        return (crown + badge).turned(pitch=-5) + _peak(BLACK, 0.125)
    band = loft([[_on_skull(angle, look_up(brow, min(angle, 360 - angle)) + rise, lift) for angle in range(0, 360, 30)]
                 for rise, lift in ((-0.006, 0), (-0.004, 0.027), (0.03, 0.027), (0.034, 0))],
                color.shade(0.75), 50, caps=(False, False))
    if look.hat == "beanie":
        return _shell(brow, 0.022, color) + band
    knot = _lock(color, (0, 0.03, -0.115, 0.018), (0.022, 0, -0.145, 0.017), (0.04, -0.07, -0.145, 0))
    return _shell(brow, 0.015, color) + knot.paired()


def _eye(skull: Mesh, look: Look) -> Mesh:
    """The left one, with its brow."""
    x = 0.044
    eye = decal(skull, FRONT, oval(x, -0.002, 0.0205, 0.0165), WHITE, 0.001)
    eye += decal(skull, FRONT, oval(x - 0.002, -0.001, 0.0122, 0.0148), ink(0x2a1c18), 0.002)
    eye += decal(skull, FRONT, oval(x + 0.002, 0.004, 0.004, 0.004, 4), WHITE, 0.003)
    flick = 0.007 if look.female else 0
    lid = [(x - 0.02, 0.008), (x + 0.022 + flick, 0.007 + flick / 2), (x + 0.012, 0.0165), (x - 0.008, 0.017)]
    eye += decal(skull, FRONT, lid, ink(0x2a1c18) if look.female else look.skin.shade(0.42), 0.0035)
    weight = 0.006 if look.female else 0.011
    brow = [(0.021, 0.031), (0.073, 0.029), (0.056, 0.033 + weight), (0.022, 0.031 + weight)]
    return eye + decal(skull, FRONT, brow, look.hair_ink.shade(0.7), 0.002)


def _glasses(dark: bool) -> Mesh:
    if dark:
        lens = plaque([(-0.036, 0.018), (-0.028, -0.014), (0.005, -0.022), (0.03, -0.012), (0.036, 0.02)], 0.006, BLACK)
    else:
        lens = hoop(0.029, 0.0035, CHARCOAL, 8, 3).turned(pitch=90)
    arm = tube([(Vec(0.074, 0.01, 0.118), 0.004), (Vec(0.104, 0.012, 0.075), 0.004), (Vec(0.112, 0.01, 0), 0.004)],
               BLACK, 3)
    bridge = rod(Vec(-0.018, 0.008, 0.132), Vec(0.018, 0.008, 0.132), 0.004, BLACK, 3)
    return (lens.turned(yaw=12).at(0.045, 0, 0.127) + arm).paired() + bridge


def _face(skull: Mesh, look: Look) -> Mesh:
    size = 0.8 if look.female else 1
    flushed = Ink(look.skin.color.times(Vec(1, 0.86, 0.82)))
    nose = loft([level_ring(y, width * size, 0.1, 0.121 + reach * size, 6)
                 for y, width, reach in ((-0.054, 0.012, 0.006), (-0.042, 0.022, 0.025), (0.004, 0.008, 0.001))],
                flushed, caps=(True, False))
    ear = ball(0.011, 0.027, 0.019, flushed, 5, 3).turned(yaw=-25, roll=-10).at(0.107, -0.018, -0.004)
    lips = Ink(look.skin.color.times(Vec(0.75, 0.25, 0.28) if look.female else Vec(0.42, 0.24, 0.22)))
    if look.beard == "full":
        lips = flushed
    depth = 0.013 if look.female else 0.009
    smile = [(0, -0.079), (0.031, -0.072), (0.015, -0.077 - depth), (0, -0.079 - depth)]
    face = nose + (ear + decal(skull, FRONT, smile, lips, 0.004)).paired()
    if look.glasses != "dark":
        face += _eye(skull, look).paired()
    if look.glasses:
        face += _glasses(look.glasses == "dark")
    if look.beard:
        moustache = [(0, -0.056), (0.026, -0.058), (0.041, -0.076), (0, -0.071)]
        face += decal(skull, FRONT, moustache, look.hair_ink, 0.005).paired()
    if look.beard == "full":
        sideburn = [(0.01, 0.02), (0.045, 0.02), (0.055, -0.04), (0.1, -0.075), (0, -0.075)]
        face += decal(skull, SIDE, sideburn[:3] + sideburn[4:], look.hair_ink, 0.002).paired()
        face += decal(skull, SIDE, sideburn[2:], look.hair_ink, 0.002).paired()
    return face


def head(look: Look) -> Mesh:
    """In model space."""
    def skin(band: int, side: int) -> Ink:
        return look.hair_ink if look.beard == "full" and band < 2 and not 2 < side < 9 else look.skin

    jaw = 0.88 if look.female else 1
    rings = [level_ring(y, half_width * mix(jaw, 1, ramp(y, -0.12, -0.02)), back, front, 12, _SQUARENESS)
             for y, half_width, back, front in _SKULL]
    skull = loft(rings, skin)
    whole = skull.dimmed(-0.15, -0.06, 0.85) + _face(skull, look) + _hair(look)
    if look.hat:
        whole += _hat(look)
    return whole.at(y=EYE_HEIGHT).bound_to("Head")
