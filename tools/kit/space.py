"""Vectors, rotations and curves. Metres and degrees; Y is up, +Z is forwards and +X is a figure's left."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(slots=True, unsafe_hash=True)
class Vec:
    """Never changed once made; it is not frozen only because that is several times slower."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def __neg__(self) -> Vec:
        return self * -1

    def times(self, other: Vec) -> Vec:
        return Vec(self.x * other.x, self.y * other.y, self.z * other.z)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(self.y * other.z - self.z * other.y,
                   self.z * other.x - self.x * other.z,
                   self.x * other.y - self.y * other.x)

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        length = self.length()
        return self * (1 / length) if length > 1e-12 else Vec(0, 1, 0)

    def towards(self, other: Vec, share: float) -> Vec:
        return self + (other - self) * share

    def square_to(self, axis: Vec) -> Vec:
        """The nearest direction at right angles to a unit axis."""
        return (self - axis * self.dot(axis)).unit()

    def on_side(self, side: int) -> Vec:
        """A point on the left, as it is (side 1) or mirrored to the right (side -1)."""
        return Vec(self.x * side, self.y, self.z)


ORIGIN, ONE = Vec(), Vec(1, 1, 1)
X, Y, Z = Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)
LEFT, RIGHT = 1, -1
SIDES = (LEFT, RIGHT)


@dataclass(frozen=True, slots=True)
class Turn:
    """A unit quaternion."""

    axis: Vec = ORIGIN
    w: float = 1.0

    def __iter__(self) -> Iterator[float]:
        return iter((*self.axis, self.w))

    def __mul__(self, first: Turn) -> Turn:
        axis = first.axis * self.w + self.axis * first.w + self.axis.cross(first.axis)
        return Turn(axis, self.w * first.w - self.axis.dot(first.axis))

    def inverse(self) -> Turn:
        return Turn(-self.axis, self.w)

    def apply(self, point: Vec) -> Vec:
        twice = self.axis.cross(point) * 2
        return point + twice * self.w + self.axis.cross(twice)

    def nearest_to(self, other: Turn) -> Turn:
        """The same rotation, with the sign that interpolates the short way from `other`."""
        return self if self.axis.dot(other.axis) + self.w * other.w >= 0 else Turn(-self.axis, -self.w)


NO_TURN = Turn()


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def about(axis: Vec, degrees: float) -> Turn:
    return Turn(axis * sin(degrees / 2), cos(degrees / 2))


def euler(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Turn:
    """Positive angles tip something upright forwards, turn it to its left, and lean it to its right."""
    return about(Y, yaw) * about(X, pitch) * about(Z, roll)


def between(start: Vec, end: Vec) -> Turn:
    """The shortest turn from one direction to another that is not its opposite."""
    halfway = (start.unit() + end.unit()).unit()
    return Turn(start.unit().cross(halfway), start.unit().dot(halfway))


def mix(low: float, high: float, share: float) -> float:
    return low + (high - low) * share


def ramp(value: float, start: float, end: float) -> float:
    """0 at `start`, 1 at `end`, and level beyond them."""
    return min(max((value - start) / (end - start), 0.0), 1.0)


def ease(value: float, start: float, end: float) -> float:
    share = ramp(value, start, end)
    return share * share * (3 - 2 * share)


def look_up(table: Sequence[tuple[float, float]], at: float) -> float:
    """Joins rising (place, value) pairs by straight lines."""
    for (start, low), (end, high) in zip(table, table[1:]):
        if at <= end:
            return mix(low, high, ramp(at, start, end))
    return table[-1][1]


def spline(keys: Sequence[tuple[float, Vec]], time: float) -> Vec:
    """A smooth path through timed points. It starts and ends at rest, and stops wherever a point is repeated."""
    def velocity(index: int) -> Vec:
        if index in (0, len(keys) - 1) or keys[index][1] in (keys[index - 1][1], keys[index + 1][1]):
            return ORIGIN
        return (keys[index + 1][1] - keys[index - 1][1]) * (1 / (keys[index + 1][0] - keys[index - 1][0]))

    for index, ((start, first), (end, second)) in enumerate(zip(keys, keys[1:])):
        if time <= end:
            share = ramp(time, start, end)
            pull = velocity(index) * (1 - share) - velocity(index + 1) * share
            return first.towards(second, ease(time, start, end)) + pull * (share * (1 - share) * (end - start))
    return keys[-1][1]


def cycle(points: Sequence[Vec], phase: float) -> Vec:
    """A smooth closed path through evenly timed points, once round for each unit of phase."""
    count = len(points)
    return spline([(index / count, points[index % count]) for index in range(-1, count + 2)], phase % 1)


def wobble(point: Vec, seed: float = 0) -> float:
    """Smooth noise between -1 and 1, with about one bump to a metre."""
    return (math.sin(5.1 * point.x + 2.3 * point.y + seed * 1.7 + 2 * math.sin(3.7 * point.z + seed))
            + math.sin(6.3 * point.z - 4.1 * point.y + seed * 2.9 + 2 * math.sin(4.3 * point.x))) / 2
