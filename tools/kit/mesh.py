"""Triangle meshes as values: each operation returns a new one, and `+` joins them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .palette import Ink
from .space import ORIGIN, Turn, Vec, cos, euler, mix, ramp

Weights = tuple[tuple[str, float], ...]
Polygon = tuple[Sequence[Vec], Ink]


class Vertex(NamedTuple):
    position: Vec
    normal: Vec
    color: Vec
    weights: Weights = ()


class Triangle(NamedTuple):
    material: str
    corners: tuple[Vertex, ...]  # Anticlockwise, seen from outside.


def _other_side(bone: str) -> str:
    return bone[:-1] + {"L": "R", "R": "L"}[bone[-1]] if bone.endswith((".L", ".R")) else bone


@dataclass(frozen=True)
class Mesh:
    triangles: tuple[Triangle, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.triangles + other.triangles)

    def mapped(self, change: Callable[[Vertex], Vertex], rewind: bool = False) -> Mesh:
        step = -1 if rewind else 1
        return Mesh(tuple(Triangle(material, tuple(map(change, corners[::step])))
                          for material, corners in self.triangles))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        offset = Vec(x, y, z)
        return self.mapped(lambda v: Vertex(v.position + offset, v.normal, v.color, v.weights))

    def rotated(self, turn: Turn) -> Mesh:
        return self.mapped(lambda v: Vertex(turn.apply(v.position), turn.apply(v.normal), v.color, v.weights))

    def turned(self, pitch: float = 0, yaw: float = 0, roll: float = 0) -> Mesh:
        return self.rotated(euler(pitch, yaw, roll))

    def stretched(self, x: float = 1, y: float = 1, z: float = 1) -> Mesh:
        scale, inverse = Vec(x, y, z), Vec(1 / x, 1 / y, 1 / z)
        return self.mapped(lambda v: Vertex(v.position.times(scale), v.normal.times(inverse).unit(), *v[2:]),
                           rewind=x * y * z < 0)

    def scaled(self, factor: float) -> Mesh:
        return self.mapped(lambda v: Vertex(v.position * factor, v.normal, v.color, v.weights))

    def mirrored(self) -> Mesh:
        """Left becomes right, for bones too."""
        def mirror(vertex: Vertex) -> Vertex:
            weights = tuple((_other_side(bone), weight) for bone, weight in vertex.weights)
            return Vertex(vertex.position.on_side(-1), vertex.normal.on_side(-1), vertex.color, weights)
        return self.mapped(mirror, rewind=True)

    def paired(self) -> Mesh:
        return self + self.mirrored()

    def ringed(self, count: int, axis: Callable[[float], Turn] = lambda angle: euler(yaw=angle)) -> Mesh:
        """Copies, evenly spaced about an axis."""
        return join(self.rotated(axis(360 * index / count)) for index in range(count))

    def inside_out(self) -> Mesh:
        return self.mapped(lambda v: v._replace(normal=-v.normal), rewind=True)

    def inked(self, ink: Ink) -> Mesh:
        colored = self.mapped(lambda v: v._replace(color=ink.color))
        return Mesh(tuple(Triangle(ink.material, corners) for _, corners in colored.triangles))

    def only(self, material: str) -> Mesh:
        return Mesh(tuple(triangle for triangle in self.triangles if triangle.material == material))

    def without(self, material: str) -> Mesh:
        return Mesh(tuple(triangle for triangle in self.triangles if triangle.material != material))

    def shaded(self, light: Callable[[Vertex], float]) -> Mesh:
        return self.mapped(lambda v: Vertex(v.position, v.normal, v.color * light(v), v.weights))

    def dimmed(self, dark_y: float, light_y: float, darkest: float) -> Mesh:
        """Bakes in a gradient between two heights, as less of the sky reaches the one."""
        return self.shaded(lambda v: mix(darkest, 1, ramp(v.position.y, dark_y, light_y)))

    def skinned(self, weigh: Callable[[Vec], Weights]) -> Mesh:
        return self.mapped(lambda v: Vertex(v.position, v.normal, v.color, weigh(v.position)))

    def bound_to(self, bone: str) -> Mesh:
        return self.skinned(lambda _: ((bone, 1.0),))

    def centred(self) -> Mesh:
        axes = zip(*(corner.position for triangle in self.triangles for corner in triangle.corners))
        return self.at(*(-(min(values) + max(values)) / 2 for values in axes))


def join(meshes: Iterable[Mesh]) -> Mesh:
    return Mesh(tuple(triangle for mesh in meshes for triangle in mesh.triangles))


def area_vector(points: Sequence[Vec]) -> Vec:
    """Along a polygon's normal, and twice as long as its area."""
    total = ORIGIN
    for second, third in zip(points[1:], points[2:]):
        total += (second - points[0]).cross(third - points[0])
    return total


def fan(corners: Sequence[Vertex], material: str) -> list[Triangle]:
    """The triangles of a convex polygon, less any that have no area."""
    triples = ((corners[0], second, third) for second, third in zip(corners[1:], corners[2:]))
    return [Triangle(material, triple) for triple in triples
            if area_vector([corner.position for corner in triple]).length() > 1e-8]


def surface(polygons: Iterable[Polygon], crease: float) -> Mesh:
    """Convex polygons, shaded as one smooth surface wherever they meet at less than `crease` degrees."""
    faces = [(points, ink, area.unit()) for points, ink in polygons if (area := area_vector(points)).length() > 1e-9]
    normals_at: dict[Vec, list[Vec]] = defaultdict(list)
    for points, _, normal in faces:
        for point in dict.fromkeys(points):
            normals_at[point].append(normal)

    limit = cos(crease) - 1e-6
    triangles = []
    for points, ink, normal in faces:
        smoothed = (sum((other for other in normals_at[point] if other.dot(normal) >= limit), ORIGIN)
                    for point in points)
        triangles += fan([Vertex(point, total.unit(), ink.color) for point, total in zip(points, smoothed)],
                         ink.material)
    return Mesh(tuple(triangles))
