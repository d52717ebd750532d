"""Hand weapons. The origin is in the grip, and the barrel lies along +Z."""

from .mesh import Mesh, join
from .model import Model, Node
from .palette import BLACK, CHARCOAL, GOLD, GUNMETAL, LEATHER, OLIVE, RED, STEEL, WOOD, Ink
from .shapes import box, lathe, rectangle, slab, tube
from .space import Vec


def _barrel(y: float, start: float, end: float, radius: float, ink: Ink = CHARCOAL) -> Mesh:
    return lathe([(radius, start), (radius, end)], ink, 8, cap_ink=BLACK).turned(pitch=90).at(y=y)


def _handle(ink: Ink) -> Mesh:
    """A grip, with its trigger and guard."""
    grip = slab([(-0.04, -0.06), (0.008, -0.064), (0.028, 0.04), (-0.022, 0.04)], 0.032, ink, 0.006)
    bow = ((0.002, 0.018), (0, 0.056), (0.012, 0.07), (0.04, 0.072))
    guard = tube([(Vec(0, y, z), 0.004) for y, z in bow], BLACK, 4)
    return grip + guard + slab([(0.034, 0.04), (0.046, 0.012), (0.044, 0.04)], 0.006, STEEL)


def _weapon(mesh: Mesh, muzzle: Vec) -> Model:
    return Model([Node("Weapon", mesh), Node("Fire", position=muzzle)])


def pistol() -> Model:
    slide = box(0.032, 0.036, 0.195, STEEL.shade(0.7), 0.005).at(0, 0.07, 0.06)
    frame = box(0.028, 0.02, 0.175, CHARCOAL).at(0, 0.044, 0.055)
    sights = join(box(width, 0.008, 0.01, BLACK).at(0, 0.091, z) for width, z in ((0.018, -0.024), (0.005, 0.146)))
    grooves = join(box(0.033, 0.022, 0.003, CHARCOAL).at(0, 0.07, z) for z in (-0.022, -0.013, -0.004))
    mesh = _handle(LEATHER) + slide + frame + sights + grooves + _barrel(0.072, 0.15, 0.165, 0.009)
    return _weapon(mesh, Vec(0, 0.072, 0.165))


def machine_gun() -> Model:
    receiver = box(0.044, 0.066, 0.27, GUNMETAL, 0.008).at(0, 0.068, 0.075)
    magazine = slab([(0.11, -0.03), (0.148, -0.12), (0.2, -0.095), (0.168, -0.02), (0.158, 0.04), (0.1, 0.04)],
                    0.026, CHARCOAL, 0.004)
    guard = box(0.048, 0.058, 0.15, WOOD, 0.01).at(0, 0.07, 0.28)
    stock = slab([(-0.055, 0.05), (-0.055, 0.09), (-0.24, 0.08), (-0.24, -0.02)], 0.036, WOOD, 0.007)
    sights = slab([(0.44, 0.08), (0.47, 0.08), (0.466, 0.125), (0.458, 0.125)], 0.008, BLACK)
    sights += slab(rectangle(-0.02, 0.1, 0.13, 0.112), 0.018, BLACK)
    barrel = _barrel(0.075, 0.35, 0.49, 0.01) + _barrel(0.075, 0.48, 0.52, 0.015)
    return _weapon(_handle(CHARCOAL) + receiver + magazine + guard + stock + sights + barrel, Vec(0, 0.075, 0.52))


def shotgun() -> Model:
    receiver = box(0.04, 0.062, 0.19, GUNMETAL, 0.008).at(0, 0.064, 0.06)
    stock = slab([(-0.03, 0.035), (-0.03, 0.085), (-0.25, 0.06), (-0.25, -0.05)], 0.038, LEATHER, 0.008)
    pad = box(0.04, 0.115, 0.018, BLACK).at(0, 0.005, -0.255)
    pump = join(_barrel(0.046, z, z + 0.034, 0.025, WOOD) for z in (0.21, 0.25, 0.29, 0.33))
    barrels = _barrel(0.08, 0.15, 0.6, 0.014, STEEL.shade(0.5)) + _barrel(0.048, 0.15, 0.52, 0.013)
    bead = box(0.006, 0.01, 0.012, STEEL).at(0, 0.097, 0.58)
    return _weapon(_handle(LEATHER) + receiver + stock + pad + pump + barrels + bead, Vec(0, 0.08, 0.6))


def smg() -> Model:
    receiver = box(0.044, 0.06, 0.26, CHARCOAL, 0.008).at(0, 0.068, 0.05)
    magazine = box(0.024, 0.17, 0.036, GUNMETAL, 0.004).at(0, -0.04, 0.125)
    sights = join(box(0.014, 0.016, 0.014, BLACK).at(0, 0.105, z) for z in (-0.05, 0.16))
    stock = box(0.016, 0.014, 0.14, STEEL).at(0, 0.075, -0.14) + box(0.03, 0.08, 0.016, BLACK).at(0, 0.045, -0.21)
    mesh = _handle(BLACK) + receiver + magazine + sights + stock + _barrel(0.072, 0.18, 0.27, 0.012, GUNMETAL)
    return _weapon(mesh, Vec(0, 0.072, 0.27))


def rocket_launcher() -> Model:
    """The tube is high and to the right, so that it lies over the shoulder."""
    pipe = _barrel(0.15, -0.62, 0.42, 0.052, OLIVE) + _barrel(0.15, 0.38, 0.48, 0.066)
    pipe += _barrel(0.15, -0.7, -0.58, 0.068) + _barrel(0.15, 0.2, 0.24, 0.055, GOLD)
    mount = box(0.05, 0.08, 0.12, CHARCOAL, 0.006).at(-0.015, 0.075, 0.02)
    sight = box(0.03, 0.04, 0.1, BLACK, 0.005).at(0.03, 0.18, 0.02)
    return _weapon(_handle(CHARCOAL) + pipe.at(x=-0.04) + mount + sight, Vec(-0.04, 0.15, 0.48))


def rocket() -> Model:
    profile = [(0.03, -0.3), (0.025, 0), (0.06, 0.08), (0.06, 0.16), (0, 0.32)]
    body = lathe(profile, [STEEL, OLIVE, OLIVE, RED]) + box(0.004, 0.1, 0.16, CHARCOAL).at(y=-0.25)
    body += box(0.16, 0.1, 0.004, CHARCOAL).at(y=-0.25)
    flame = lathe([(0, -0.9), (0.07, -0.42), (0.03, -0.3)], Ink(material="Lamp"))
    return Model([Node("Rocket", (body + flame).turned(pitch=90))])
