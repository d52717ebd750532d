"""Trees. Their leaves hold only light and shade, so that one model serves for every season."""

from collections.abc import Sequence

from .mesh import Mesh, Vertex, join, surface
from .model import Model, Node
from .palette import BARK, LEATHER, LEAVES, WOOD, Ink
from .shapes import FACETED, ball, circle, loft, tube
from .space import Y, Vec, ease, euler, wobble

Clump = tuple[Vec, float]

_SHADE, _SUNLIT = Vec(0.42, 0.54, 0.62), Vec(1, 1, 0.82)


def _geodesic() -> list[tuple[Vec, ...]]:
    """The 80 faces of a divided icosahedron."""
    rim = [Vec(x, 0.5 if index % 2 else -0.5, z).unit() for index, (x, z) in enumerate(circle(10))]
    faces = []
    for index in range(10):
        a, b, c = rim[index - 2], rim[index - 1], rim[index]
        faces += [(a, b, c), (a, c, Y if index % 2 else -Y)]
    divided: list[tuple[Vec, ...]] = []
    for face in faces:
        a, b, c = face if face[0].cross(face[1]).dot(face[2]) > 0 else face[::-1]
        ab, bc, ca = (a + b).unit(), (b + c).unit(), (c + a).unit()
        divided += [(a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)]
    return divided


def _clump(clump: Clump, seed: int) -> Mesh:
    """A lumpy ball of leaves. It is closed, with no seams of colour, so that it simplifies well in the distance."""
    centre, radius = clump
    turn = euler(37 * seed, 61 * seed)

    def place(direction: Vec) -> Vec:
        turned = turn.apply(direction)
        squashed = turned.times(Vec(1, 0.9 if turned.y > 0 else 0.72, 1))
        return centre + squashed * (radius * (1 + 0.09 * wobble(turned, seed)))

    def soften(vertex: Vertex) -> Vertex:
        outwards = (vertex.position - centre).unit()
        color = _SHADE.towards(_SUNLIT, ease(outwards.y + 0.3 * wobble(vertex.position), -0.9, 0.8))
        return Vertex(vertex.position, vertex.normal.towards(outwards, 0.55).unit(), color)

    faces = ([place(direction) for direction in face] for face in _geodesic())
    return surface([(face, LEAVES) for face in faces], FACETED).mapped(soften)


def _crown(clumps: Sequence[Clump]) -> Mesh:
    return join(_clump(clump, seed) for seed, clump in enumerate(clumps))


def _bough(*path: tuple[float, float, float, float], sides: int = 6) -> Mesh:
    return tube([(Vec(x, y, z), radius) for x, y, z, radius in path], BARK.shade(1.25), sides)


def _tree(wood: Mesh, leaves: Mesh, color: int) -> Model:
    return Model([Node("Tree", wood.dimmed(4, 1, 0.6) + leaves)], {"Leaves": color})


def tree() -> Model:
    """6 m tall."""
    wood = _bough((0, -0.1, 0, 0.3), (0, 0.3, 0, 0.18), (0.04, 1.9, 0, 0.14), (-0.05, 3.8, 0, 0.09))
    wood += _bough((0.03, 1.8, 0, 0.1), (0.55, 2.5, 0.15, 0.075), (0.9, 3.4, 0.3, 0.05), sides=4)
    wood += _bough((0.03, 2.1, 0, 0.09), (-0.5, 2.7, 0.25, 0.07), (-0.8, 3.4, 0.5, 0.05), sides=4)
    clumps = [(Vec(0.05, 4.6, 0), 1.55), (Vec(1.0, 3.95, 0.45), 1.2), (Vec(-0.8, 3.65, 0.7), 1.1),
              (Vec(-0.8, 4.15, -0.7), 1.15), (Vec(0.55, 3.6, -0.85), 1.05)]
    return _tree(wood, _crown(clumps), 0x92c658)


def tree_tall() -> Model:
    """9 m tall."""
    wood = _bough((0, -0.1, 0, 0.32), (0, 0.35, 0, 0.2), (-0.04, 2.4, 0, 0.16), (0.03, 4.6, 0, 0.1))
    wood += _bough((-0.03, 2.3, 0, 0.1), (0.45, 3, 0.1, 0.07), (0.65, 3.9, 0.2, 0.05), sides=4)
    clumps = [(Vec(0.2, 4.3, -0.1), 1.55), (Vec(-0.15, 5.3, 0), 1.3), (Vec(0.4, 3.3, 0.55), 1.15),
              (Vec(-0.85, 4.2, 0.45), 1.1), (Vec(-0.4, 3.45, -0.65), 1.15)]
    return _tree(wood, _crown(clumps).stretched(y=1.55).at(y=-1.05), 0x7cb858)


def conifer() -> Model:
    """8 m tall."""
    def tier(index: int) -> Mesh:
        low, radius, height = 1.25 + 1.2 * index, 1.95 - 0.33 * index, 2.35 - 0.1 * index
        hem = [Vec(x * radius * reach, low + droop, z * radius * reach)
               for (x, z), (reach, droop) in zip(circle(14), [(1, 0), (0.78, 0.24)] * 7)]
        waist = [Vec(point.x * 0.52, low + height * 0.42, point.z * 0.52) for point in hem]
        skirt = loft([[Vec(0, low + 0.5, 0)] * 14, hem, waist, [Vec(0, low + height, 0)] * 14], LEAVES, 25)
        lit = skirt.mapped(lambda v: v._replace(
            color=_SHADE.towards(_SUNLIT, ease(v.position.y, low + height * (1.6 if index == 4 else 0.75), low))))
        return lit.turned(yaw=23 * index)

    return _tree(_bough((0, -0.1, 0, 0.3), (0, 0.35, 0, 0.2), (0, 2, 0, 0.16)), join(map(tier, range(5))), 0x569c64)


def _frond(droop: float, shade: float) -> Mesh:
    rings = []
    for share, half_width in ((0, 0.04), (0.25, 0.38), (0.52, 0.52), (0.78, 0.38), (1, 0)):
        rib = Vec(0, 3 * share * (0.75 - droop * share), 2.9 * share * (1 - 0.12 * droop * share))
        rings.append([rib, rib + Vec(half_width, -0.45 * half_width, 0), rib + Vec(-half_width, -0.45 * half_width, 0)])
    return loft(rings, Ink(_SHADE.towards(_SUNLIT, shade), "Leaves"), 40, caps=(False, False))


def palm() -> Model:
    """7 m tall."""
    path = [(Vec(0.55 * (ring / 8) ** 2, 5.9 * ring / 8 - 0.05, 0), 0.13 + 0.14 * (1 - ring / 8) ** 3)
            for ring in range(9)]
    trunk = tube(path, [WOOD.shade(0.85 if ring % 2 else 0.68) for ring in range(8)], 6)
    crown = _frond(1.2, 0.55).ringed(6) + _frond(0.75, 1).turned(-16, 30).scaled(0.85).ringed(5)
    nuts = ball(0.14, 0.16, 0.14, LEATHER, 5, 3).at(0, -0.15, 0.19).ringed(3)
    return Model([Node("Tree", trunk + (crown + nuts).at(*path[-1][0]))], {"Leaves": 0x6cb850})
