"""The shapes that models are made of. Most are lofts: a skin over a row of cross-sections."""

from collections.abc import Callable, Sequence
from math import copysign

from .mesh import Mesh, Polygon, area_vector, surface
from .palette import Ink
from .space import X, Vec, cos, sin

Ring = Sequence[Vec]
Point = tuple[float, float]
# One ink; one for each band between rings; or one for each (band, side), where None leaves a hole.
Inks = Ink | list[Ink] | Callable[[int, int], Ink | None]

SMOOTH, BEVELLED, FACETED = 70, 35, 0


def _ink_at(inks: Inks, band: int, side: int) -> Ink | None:
    if isinstance(inks, Ink):
        return inks
    return inks[band] if isinstance(inks, list) else inks(band, side)


def loft(rings: Sequence[Ring], inks: Inks, crease: float = SMOOTH, caps: tuple[bool, bool] = (True, True),
         cap_ink: Ink | None = None) -> Mesh:
    """Joins rings of equally many points. They may run either way round: the faces end up facing outwards."""
    count, last_band = len(rings[0]), len(rings) - 2
    faces: list[tuple[Ring, Ink | None]] = [
        (rings[0][::-1], (cap_ink or _ink_at(inks, 0, 0)) if caps[0] else None),
        (rings[-1], (cap_ink or _ink_at(inks, last_band, 0)) if caps[1] else None),
    ]
    for band, (low, high) in enumerate(zip(rings, rings[1:])):
        for side in range(count):
            after = (side + 1) % count
            quad = [low[side], low[after], high[after], high[side]]
            # Both halves of a symmetric shape split their quads the same way.
            faces.append((quad if side < count / 2 else quad[1:] + quad[:1], _ink_at(inks, band, side)))

    volume = sum(area_vector(points).dot(points[0] - rings[0][0]) for points, _ in faces)
    polygons: list[Polygon] = [(points if volume >= 0 else [points[0], *points[:0:-1]], ink)
                               for points, ink in faces if ink]
    return surface(polygons, crease)


def round_point(angle: float, squareness: float = 2) -> Point:
    """On a unit circle, clockwise from (0, 1). A squareness above 2 pushes it out towards a square."""
    across, along = round(sin(angle), 9), round(cos(angle), 9)
    return copysign(abs(across) ** (2 / squareness), across), copysign(abs(along) ** (2 / squareness), along)


def circle(sides: int, squareness: float = 2) -> list[Point]:
    return [round_point(360 * index / sides, squareness) for index in range(sides)]


def level_ring(y: float, half_width: float, back: float, front: float, sides: int, squareness: float = 2) -> Ring:
    """A horizontal oval, from the front round by the left."""
    return [Vec(x * half_width, y, (front + back) / 2 + z * (front - back) / 2) for x, z in circle(sides, squareness)]


def upright_ring(z: float, half_width: float, bottom: float, top: float, sides: int, squareness: float = 2) -> Ring:
    """An oval across the Z axis, from the top round by the left."""
    return [Vec(x * half_width, (top + bottom) / 2 + y * (top - bottom) / 2, z) for x, y in circle(sides, squareness)]


def lathe(profile: Sequence[Point], inks: Inks, sides: int = 8, crease: float = 50, cap_ink: Ink | None = None) -> Mesh:
    """Spins (radius, height) pairs about the Y axis."""
    rings = [level_ring(y, radius, -radius, radius, sides) for radius, y in profile]
    return loft(rings, inks, crease, cap_ink=cap_ink)


def ball(x: float, y: float, z: float, ink: Ink, sides: int = 8, bands: int = 4) -> Mesh:
    """An ellipsoid with these radii."""
    profile = [round_point(180 * band / bands) for band in range(bands + 1)]
    return lathe(profile, ink, sides, 100).stretched(x, y, z)


def tube(path: Sequence[tuple[Vec, float]], inks: Inks, sides: int = 8, flatten: float = 1,
         crease: float = SMOOTH) -> Mesh:
    """Follows (point, radius) pairs. `flatten` scales it along the direction that starts nearest to X."""
    rings = []
    across = X + Vec(0, 0, 1e-4)
    for index, (point, radius) in enumerate(path):
        along = (path[min(index + 1, len(path) - 1)][0] - path[max(index - 1, 0)][0]).unit()
        across = across.square_to(along)
        up = along.cross(across)
        rings.append([point + across * (a * radius * flatten) + up * (b * radius) for a, b in circle(sides)])
    return loft(rings, inks, crease)


def rod(start: Vec, end: Vec, radius: float, ink: Ink, sides: int = 6) -> Mesh:
    return tube([(start, radius), (end, radius)], ink, sides)


def rectangle(left: float, bottom: float, right: float, top: float, corner: float = 0) -> list[Point]:
    """An outline, with its corners cut off by `corner`."""
    if corner == 0:
        return [(left, bottom), (right, bottom), (right, top), (left, top)]
    return [(left + corner, bottom), (right - corner, bottom), (right, bottom + corner), (right, top - corner),
            (right - corner, top), (left + corner, top), (left, top - corner), (left, bottom + corner)]


def oval(x: float, y: float, half_width: float, half_height: float, sides: int = 8) -> list[Point]:
    return [(x + a * half_width, y + b * half_height) for a, b in circle(sides)]


def _inset(outline: Sequence[Vec], distance: float) -> list[Vec]:
    normal = area_vector(outline).unit()
    points = []
    for index, point in enumerate(outline):
        before = normal.cross(point - outline[index - 1]).unit()
        after = normal.cross(outline[(index + 1) % len(outline)] - point).unit()
        points.append(point + (before + after) * (distance / max(1 + before.dot(after), 0.4)))
    return points


def slab(outline: Sequence[Point], width: float, ink: Ink, bevel: float = 0) -> Mesh:
    """A side view of (z, y) points, given a width along X. All of it must be in sight of its first point."""
    edge = [Vec(0, y, z) for z, y in outline]
    face = _inset(edge, bevel)
    half = width / 2
    layers = [(face, -half), (edge, bevel - half), (edge, half - bevel), (face, half)]
    rings = [[point + X * x for point in points] for points, x in (layers if bevel else layers[1:3])]
    first_cap = rings[0][:1] + rings[0][:0:-1]
    outwards = first_cap if area_vector(first_cap).x < 0 else rings[0]
    return loft(rings, ink, BEVELLED, caps=(False, True)) + surface([(outwards, ink)], FACETED)


def plaque(outline: Sequence[Point], depth: float, ink: Ink, bevel: float = 0) -> Mesh:
    """A slab whose outline is a front view, of (x, y) points."""
    return slab(outline, depth, ink, bevel).turned(yaw=90)


def box(width: float, height: float, depth: float, ink: Ink, bevel: float = 0) -> Mesh:
    """Centred on the origin."""
    return slab(rectangle(-depth / 2, -height / 2, depth / 2, height / 2, bevel * 1.5), width, ink, bevel)


def sheet(points: Sequence[Vec], ink: Ink, facing: Vec) -> Mesh:
    """One flat face, seen from the side that `facing` points to."""
    return surface([(points if area_vector(points).dot(facing) > 0 else points[::-1], ink)], FACETED)


def hoop(radius: float, thickness: float, ink: Ink, segments: int = 10, sides: int = 4) -> Mesh:
    """A ring about the Y axis."""
    spokes = [Vec(x, 0, z) for x, z in circle(segments)]
    rings = [[spoke * (radius + out * thickness) + Vec(0, up * thickness, 0) for out, up in circle(sides)]
             for spoke in spokes + spokes[:1]]
    return loft(rings, ink, 100, caps=(False, False))
