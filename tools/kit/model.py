"""A model, as the generators describe it and glb.py writes it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from .mesh import Mesh
from .space import NO_TURN, ORIGIN, Turn, Vec

KEYS_PER_SECOND = 30


@dataclass
class Node:
    name: str
    mesh: Mesh = Mesh()
    position: Vec = ORIGIN
    children: list[Node] = field(default_factory=list)
    rotation: Turn = NO_TURN
    scale: float = 1
    damage: Callable[[Vec], Vec] | None = None  # Where the morph target "Damage" takes each point of the mesh.


@dataclass
class Clip:
    """Each track has the same number of evenly timed keys, and is filed under its node's name."""

    name: str
    rotations: dict[str, list[Turn]]
    positions: dict[str, list[Vec]] = field(default_factory=dict)
    events: list[tuple[str, float]] = field(default_factory=list)
    scales: dict[str, list[Vec]] = field(default_factory=dict)


@dataclass
class Model:
    nodes: list[Node]
    colors: dict[str, int] = field(default_factory=dict)  # For materials that differ from the palette's.
    bones: dict[str, Vec] = field(default_factory=dict)  # The skin's nodes, and where they rest in model space.
    clips: list[Clip] = field(default_factory=list)
