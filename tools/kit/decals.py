"""Flat detail, such as eyes, badges and stripes, cut from a surface so that it follows every facet."""

from collections.abc import Sequence
from typing import NamedTuple

from .mesh import Mesh, Vertex, area_vector, fan
from .palette import Ink
from .shapes import Point
from .space import X, Y, Z, Vec


class View(NamedTuple):
    """The axes of an outline's two coordinates, and the side that it is projected from."""

    across: Vec
    up: Vec
    source: Vec


FRONT, BACK, SIDE, ABOVE = View(X, Y, Z), View(X, Y, -Z), View(Z, Y, X), View(X, Z, Y)


def _clip(corners: Sequence[Vertex], inwards: Vec, offset: float) -> list[Vertex]:
    depths = [corner.position.dot(inwards) - offset for corner in corners]
    kept = []
    for index, corner in enumerate(corners):
        before, depth_before = corners[index - 1], depths[index - 1]
        if (depth_before < 0) != (depths[index] < 0):
            share = depth_before / (depth_before - depths[index])
            kept.append(Vertex(before.position.towards(corner.position, share),
                               before.normal.towards(corner.normal, share).unit(), corner.color))
        if depths[index] >= 0:
            kept.append(corner)
    return kept


def decal(target: Mesh, view: View, outline: Sequence[Point], ink: Ink, lift: float = 0.003,
          beyond: float = -100) -> Mesh:
    """Prints a convex outline on the faces that look at the view, and lie nearer to it than `beyond`."""
    points = [view.across * a + view.up * b for a, b in outline]
    normal = area_vector(points)
    planes = [(view.source, beyond)]
    for start, end in zip(points, points[1:] + points[:1]):
        inwards = normal.cross(end - start)
        planes.append((inwards, inwards.dot(start)))

    # Every view keeps its second coordinate along Y or Z, which rules most faces out at a glance.
    low, high = min(b for _, b in outline), max(b for _, b in outline)
    triangles = []
    for triangle in target.triangles:
        corners: Sequence[Vertex] = triangle.corners
        heights = [corner.position.y if view.up.y else corner.position.z for corner in corners]
        if min(heights) > high or max(heights) < low:
            continue
        for inwards, offset in planes:
            corners = corners and _clip(corners, inwards, offset)
        if corners and area_vector([corner.position for corner in corners]).unit().dot(view.source) > 0.12:
            lifted = [Vertex(corner.position + corner.normal * lift, corner.normal, ink.color) for corner in corners]
            triangles += fan(lifted, ink.material)
    return Mesh(tuple(triangles))
