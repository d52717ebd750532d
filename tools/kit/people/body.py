"""Torsos and limbs, with the weights that bend them. Limbs are modelled on the left."""

from collections.abc import Callable

from ..mesh import Mesh, Weights
from ..palette import CHARCOAL, TOP, TROUSERS, WHITE, Ink
from ..shapes import Ring, circle, level_ring, loft, tube
from ..space import Vec, ease, look_up, ramp
from .look import Look
from .rig import ARM, LEG

# Height, half-width, back and front.
_MALE = [(0.925, 0.176, -0.122, 0.118), (0.965, 0.177, -0.122, 0.122), (1.06, 0.162, -0.103, 0.117),
         (1.17, 0.168, -0.108, 0.122), (1.28, 0.184, -0.122, 0.13), (1.37, 0.19, -0.114, 0.108),
         (1.432, 0.165, -0.088, 0.07), (1.478, 0.066, -0.068, 0.044)]
_FEMALE = [(0.945, 0.176, -0.126, 0.108), (0.98, 0.167, -0.116, 0.106), (1.09, 0.127, -0.08, 0.092),
           (1.19, 0.138, -0.088, 0.112), (1.27, 0.155, -0.1, 0.146), (1.36, 0.165, -0.098, 0.098),
           (1.425, 0.15, -0.078, 0.058), (1.465, 0.06, -0.06, 0.04)]


def _shared(first: str, second: str, share: float) -> Weights:
    share = round(share * 64) / 64  # Exact in binary, so that the two add up to 1.
    return tuple((bone, weight) for bone, weight in ((first, 1 - share), (second, share)) if weight > 0)


def _chain(top: str, *joints: tuple[float, float, str]) -> Callable[[Vec], Weights]:
    """Weights by height: going down from `top`, each (upper, lower, bone) takes over between two heights."""
    def weigh(point: Vec) -> Weights:
        above = top
        for upper, lower, bone in joints:
            if point.y > lower:
                return _shared(above, bone, ease(point.y, upper, lower))
            above = bone
        return ((above, 1.0),)
    return weigh


TRUNK_WEIGHTS = _chain("Chest", (1.3, 1.12, "Spine"), (1.12, 0.96, "Hips"))
_NECK_WEIGHTS = _chain("Head", (1.58, 1.5, "Neck"), (1.5, 1.43, "Chest"))
_ELBOW_WEIGHTS = _chain("UpperArm.L", (1.18, 1.07, "LowerArm.L"), (0.92, 0.87, "Hand.L"))
_KNEE_WEIGHTS = _chain("Hips", (0.98, 0.8, "UpperLeg.L"), (0.57, 0.43, "LowerLeg.L"), (0.15, 0.07, "Foot.L"))


def _arm_weights(point: Vec) -> Weights:
    """The sleeve starts inside the chest, and that end stays there."""
    inboard = point.x + 0.45 * (1.39 - point.y)
    return _shared("Chest", "UpperArm.L", ease(inboard, 0.1, 0.19)) if point.y > 1.29 else _ELBOW_WEIGHTS(point)


def _leg_weights(point: Vec) -> Weights:
    """The seam between the two halves of the trousers stays with the hips."""
    return (("Hips", 1.0),) if point.x < 1e-4 else _KNEE_WEIGHTS(point)


def _band_inks(rows: list[tuple[float, float, Ink]]) -> list[Ink]:
    return [color for _, _, color in rows[:-1]]


def torso(look: Look) -> Mesh:
    """Neither shaded nor skinned, so that clothes can be printed on it."""
    rings = []
    for y, half_width, back, front in _FEMALE if look.female else _MALE:
        girth = look.girth if y < 1.45 else 1
        belly = look.belly * look_up([(0.85, 0), (1.06, 1), (1.17, 0.9), (1.35, 0)], y)
        rings.append(level_ring(y, half_width * girth + belly / 2, back * girth, front * girth + belly, 12, 2.5))
    ribbed = look.outfit in ("hoodie", "jumper", "jacket")
    return loft(rings, lambda band, _: TOP.shade(0.68) if band == 0 and ribbed else TOP, caps=(True, False))


def neck(look: Look) -> Mesh:
    radius = 0.043 if look.female else 0.053
    path = [(Vec(0, 1.44, -0.012), radius * 1.3), (Vec(0, 1.49, -0.008), radius), (Vec(0, 1.58, 0), radius)]
    return tube(path, look.skin).dimmed(1.56, 1.42, 0.62).skinned(_NECK_WEIGHTS)


def _along(joints: list[Vec], y: float) -> Vec:
    rising = joints[::-1]
    return Vec(look_up([(p.y, p.x) for p in rising], y), y, look_up([(p.y, p.z) for p in rising], y))


def _hand(skin: Ink) -> Mesh:
    """Loosely closed, with the wrist at the origin."""
    fingers = tube([(Vec(0, 0.01, 0), 0.028), (Vec(0.005, -0.035, 0.003), 0.044), (Vec(0.008, -0.085, 0.004), 0.047),
                    (Vec(-0.01, -0.118, 0.004), 0.043), (Vec(-0.038, -0.118, 0.004), 0.033)], skin, 6, 0.56)
    thumb = tube([(Vec(-0.004, -0.018, 0.02), 0.019), (Vec(-0.02, -0.052, 0.048), 0.016),
                  (Vec(-0.03, -0.088, 0.046), 0.011)], skin, 5)
    return fingers + thumb


def arm(look: Look) -> Mesh:
    # Each row is a height and a radius, with the ink from there down.
    skin, cuff = look.skin, WHITE if look.outfit == "suit" else TOP.shade(0.68)
    bare = [(1.17, 0.044, skin), (1.125, 0.041, skin), (1.07, 0.044, skin), (0.89, 0.028, skin)]
    if look.outfit == "vest":
        rows = [(1.33, 0.058, skin), (1.26, 0.053, skin), *bare]
    elif look.outfit in ("tee", "uniform"):
        rows = [(1.33, 0.061, TOP), (1.235, 0.06, TOP.shade(0.5)), (1.234, 0.048, skin), *bare]
    else:
        rows = [(1.33, 0.061, TOP), (1.18, 0.054, TOP), (1.125, 0.052, TOP), (1.07, 0.052, TOP),
                (0.935, 0.043, cuff), (0.93, 0.036, cuff), (0.895, 0.034, cuff)]
    thickness = look.girth * (0.85 if look.female else 1)
    joints = list(ARM.values())
    shoulder = [(Vec(0.11, 1.392, -0.007), 0.055), (Vec(0.18, 1.378, -0.006), 0.062 * thickness)]
    path = shoulder + [(_along(joints, y), radius * thickness) for y, radius, _ in rows]
    limb = tube(path, [rows[0][2]] * 2 + _band_inks(rows))
    limb = limb.shaded(lambda v: 1 - 0.25 * ramp(-v.normal.x, 0.2, 1) * ramp(v.position.y, 1.38, 1.3))
    limb = limb.skinned(_arm_weights)
    hand = _hand(skin).scaled(0.9 if look.female else 1.05).at(*ARM["Hand"]).bound_to("Hand.L")
    return (limb + hand).at(x=look.shoulder_shift)


def _half_seat(look: Look, y: float, crotch_y: float, size: float) -> Ring:
    """The left half of the trousers' top, with its points in the order of a leg's."""
    plan = ((0.08, y, 0.098), (0.145, y, 0.066), (0.174, y, 0), (0.152, y, -0.08), (0.08, y, -0.12),
            (0, y - 0.01, -0.105), (0, crotch_y, 0), (0, y - 0.025, 0.09))
    return [Vec(x * size * look.girth, height, z * size * look.girth) for x, height, z in plan]


def leg(look: Look) -> Mesh:
    skin, cloth = look.skin, TROUSERS
    calf = [(0.5, 0.054, skin), (0.44, 0.054, skin), (0.36, 0.058, skin), (0.15, 0.036, WHITE), (0.08, 0.036, WHITE)]
    knee = [(0.57, 0.071, cloth), (0.5, 0.067, cloth), (0.43, 0.066, cloth)]
    lower = {
        "trousers": [*knee, (0.32, 0.064, cloth), (0.135, 0.052, cloth.shade(0.75)), (0.1, 0.054, cloth)],
        "boots": [*knee, (0.29, 0.07, cloth), (0.24, 0.054, look.shoes), (0.08, 0.05, look.shoes)],
        "shorts": [(0.58, 0.08, cloth.shade(0.5)), (0.579, 0.062, skin), *calf],
        "skirt": [(0.61, 0.063, skin), *calf[:3], (0.15, 0.034, skin), (0.07, 0.034, skin)],
    }[look.legwear]
    rows = [(0.75, 0.087, cloth), *lower]
    rings = [_half_seat(look, 0.99, 0.99, 0.88), _half_seat(look, 0.875, 0.81, 1)]
    for y, radius, _ in rows:
        centre = _along(list(LEG.values())[:3], y)
        radius *= look.girth * (1 - (0.12 * ramp(y, 0.8, 0.5) if look.female else 0))
        rings.append([centre + Vec(x * min(radius * 0.95, 0.088), 0, z * radius) for x, z in circle(8)])
    limb = loft(rings, [cloth, cloth] + _band_inks(rows), 60, caps=(False, True))
    return limb.shaded(lambda v: 1 - 0.25 * ramp(-v.normal.x, 0.2, 1)).dimmed(0.98, 0.88, 0.7).skinned(_leg_weights)


def shoe(look: Look) -> Mesh:
    sole = WHITE if look.shoes.color.length() > 0.25 else CHARCOAL
    width = 0.88 if look.female else 1
    rings = []
    for z, half_width, top in ((-0.072, 0.028, 0.085), (-0.045, 0.047, 0.118), (0.04, 0.051, 0.118),
                               (0.125, 0.056, 0.07), (0.18, 0.045, 0.056), (0.203, 0.022, 0.04)):
        half = [Vec(half_width * width * x, y, z) for x, y in ((1, 0), (1.03, 0.024), (0.88, top * 0.76), (0.4, top))]
        rings.append(half + [point.on_side(-1) for point in half[::-1]])
    mesh = loft(rings, lambda _, side: sole if side in (0, 6, 7) else look.shoes, 55, cap_ink=look.shoes)
    mesh = mesh.at(x=LEG["Foot"].x)
    return mesh.skinned(lambda point: _shared("Foot.L", "Toes.L", ramp(point.z, 0.09, 0.16)))


def skirt(look: Look) -> Mesh:
    def weigh(point: Vec) -> Weights:
        follow = ramp(point.y, 0.95, 0.76)
        if point.x == 0 and point.y < 0.8:
            return _shared("UpperLeg.L", "UpperLeg.R", 0.5)
        return _shared("Hips", "UpperLeg.L" if point.x > 0 else "UpperLeg.R", follow * 0.95)

    rows = [(0.99, 0.15, -0.1, 0.095), (0.9, 0.182, -0.13, 0.11), (0.78, 0.2, -0.118, 0.112),
            (0.6, 0.222, -0.125, 0.14)]
    rings = [level_ring(y, x * look.girth, back * look.girth, front * look.girth, 10, 2.5)
             for y, x, back, front in rows]
    return loft(rings, TROUSERS, caps=(False, True)).dimmed(0.96, 0.84, 0.7).skinned(weigh)
