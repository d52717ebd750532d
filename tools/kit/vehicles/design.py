"""The measurements that a car is built from."""

from dataclasses import dataclass
from typing import Literal

from ..shapes import Point
from ..space import Vec, look_up


@dataclass(frozen=True)
class Cabin:
    """Each pair is a rear z and a front z."""

    base: Point
    roof: Point
    height: float
    taper: float  # The roof's width, as a share of the body's.
    pillars: tuple[float, ...]  # Between the side windows, front first.
    rear_pillar: float  # How wide it is.
    panelled: bool = False  # Only the first side window has glass.
    header: float = 0.085  # From the top of the windows to the roof.


@dataclass(frozen=True)
class Design:
    size: Vec  # Half-extents, as in assets/handling.
    color: int
    belt: tuple[Point, ...]  # The height of the boot, sills and bonnet, as (z, y) from the rear.
    cabin: Cabin
    doors: tuple[float, ...]  # The z of each seam, front first.
    seat_rows: tuple[float, ...]
    seat_height: float
    floor: float = 0.25
    rounding: float = 0.2  # Of the corners, seen from above.
    lamp_height: float = 0.66
    face: Literal["square", "round", "sleek"] = "square"

    @property
    def wheel_radius(self) -> float:
        return min(0.16 * self.size.z, 0.8 * self.size.y, 0.55)

    @property
    def axle(self) -> float:
        return 0.61 * self.size.z

    @property
    def arch_radius(self) -> float:
        return self.wheel_radius + 0.06

    def belt_at(self, z: float) -> float:
        return look_up(self.belt, z)

    def half_width_at(self, z: float) -> float:
        from_end = self.size.z - abs(z)
        return self.size.x - self.rounding * look_up([(0, 1), (0.06, 0.55), (0.22, 0.16), (0.5, 0)], from_end)
