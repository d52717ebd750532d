"""A car's bodywork: a hull with wheel arches and a well for the seats, and a glazed cabin on top."""

from ..mesh import Mesh
from ..palette import BLACK, CHARCOAL, GLASS, PAINT, Ink
from ..shapes import Ring, loft
from ..space import Vec, cos, mix, sin
from .design import Design

_WHEEL_WELL_DEPTH = 0.3
_ARCH_ANGLES = (0, 30, 60, 90, 120, 150, 180)
_OVERHANG = ((0, 0.1), (0.06, 0.05), (0.22, 0))  # How far the underside rises, by the distance from each end.
_CREASE = 38


def _whole(left: list[Vec]) -> Ring:
    """Completes the left half of a ring, which starts and ends on the middle line."""
    return left + [point.on_side(-1) for point in left[-2:0:-1]]


def _stations(design: Design) -> list[tuple[float, float]]:
    """The z of each cross-section, and the height of the body's lower edge there."""
    radius, length = design.arch_radius, design.size.z
    rear, front = design.cabin.base
    stations = []
    for hub in (-design.axle, design.axle):
        arch = [(hub - radius * cos(angle), design.wheel_radius + radius * sin(angle)) for angle in _ARCH_ANGLES]
        stations += [(arch[0][0], design.floor), *arch[1:-1], (arch[-1][0], design.floor)]
    for end in (-1, 1):
        stations += [(end * (length - inset), design.floor + rise) for inset, rise in _OVERHANG]
    for z in (rear + 0.3, 0, front - 0.3, *(z for z, _ in design.belt)):
        if abs(abs(z) - design.axle) > radius and all(abs(z - other) > 0.05 for other, _ in stations):
            stations.append((z, design.floor))
    return sorted(stations)


def _section(design: Design, z: float, lower_edge: float) -> Ring:
    width, belt = design.half_width_at(z), design.belt_at(z)
    in_arch = abs(abs(z) - design.axle) < design.arch_radius + 0.001
    flare = 0.022 if in_arch else -0.025
    underside = design.floor if in_arch else lower_edge
    shoulder = max(belt - 0.11, lower_edge + 0.05)
    left = [Vec(0, underside, z), Vec(width - _WHEEL_WELL_DEPTH, underside, z),
            Vec(width - _WHEEL_WELL_DEPTH, lower_edge, z), Vec(width + flare, lower_edge, z),
            Vec(width + max(flare, 0) * 0.6, min(lower_edge + 0.07, shoulder - 0.01), z), Vec(width, shoulder, z),
            Vec(width - 0.035, mix(shoulder, belt, 0.75), z), Vec(width - 0.1, belt, z)]
    rear, front = design.cabin.base
    if rear + 0.29 < z < front - 0.29:
        well = max(lower_edge + 0.02, design.seat_height)
        return _whole(left + [Vec(width - 0.13, well, z), Vec(0, well, z)])
    return _whole(left + [Vec(width * 0.5, belt + 0.03, z), Vec(0, belt + 0.04, z)])


def hull(design: Design) -> Mesh:
    stations = _stations(design)
    rings = [_section(design, z, lower_edge) for z, lower_edge in stations]
    rear, front = design.cabin.base

    def ink(band: int, side: int) -> Ink:
        strip = min(side, len(rings[0]) - 1 - side)
        if strip < 3:
            return BLACK
        if strip >= 7 and stations[band + 1][0] > rear + 0.29 and stations[band][0] < front - 0.29:
            return CHARCOAL
        return PAINT.shade(0.62) if strip == 3 else PAINT

    return loft(rings, ink, _CREASE, cap_ink=PAINT).dimmed(design.floor, design.floor + 0.55, 0.7)


def _cabin_ring(design: Design, rise: float, y: float | None, inset: float = 0) -> Ring:
    """`rise` goes from 0 at the sills to 1 at the roof. With no `y`, the height follows from it."""
    cabin = design.cabin
    rear, front = (mix(base, roof, rise) for base, roof in zip(cabin.base, cabin.roof))
    rear, front = rear + inset, front - inset
    width = mix(design.size.x - 0.075, design.size.x * cabin.taper, rise) - inset
    plan = [(0, front + 0.11), (width * 0.55, front + 0.075), (width - 0.07, front), (width, front - 0.09)]
    for pillar in cabin.pillars:
        plan += [(width, pillar + 0.045 - 0.06 * rise), (width, pillar - 0.045 - 0.06 * rise)]
    plan += [(width, rear + cabin.rear_pillar), (width - 0.01, rear + 0.08), (width - 0.12, rear), (0, rear - 0.05)]
    return _whole([Vec(min(x, design.half_width_at(z) - 0.07),
                       y or mix(design.belt_at(z) - 0.015, cabin.height - 0.04, rise), z) for x, z in plan])


def cabin(design: Design) -> Mesh:
    roof = design.cabin.height
    glazed = roof - design.belt_at(0)
    rings = [_cabin_ring(design, 0, None), _cabin_ring(design, 0.055 / glazed, None),
             _cabin_ring(design, 1 - (design.cabin.header - 0.04) / glazed, None), _cabin_ring(design, 1, None, 0.015),
             _cabin_ring(design, 1, roof - 0.012, 0.075), _cabin_ring(design, 1, roof, 0.2)]
    half = len(rings[0]) // 2
    side_windows = range(3, half - 3, 2)
    windows = {0, 1, 3} if design.cabin.panelled else {0, 1, *side_windows, half - 1}

    def ink(band: int, side: int) -> Ink:
        strip = min(side, 2 * half - 1 - side)
        if band == 1 and strip in windows:
            return GLASS
        if band == 0 and strip in windows:
            return BLACK
        between_windows = strip - 1 in side_windows and strip + 1 in windows
        return BLACK if band == 1 and between_windows else PAINT

    def lining(band: int, side: int) -> Ink | None:
        return None if ink(band + 1, side) == GLASS else CHARCOAL

    return loft(rings, ink, _CREASE, caps=(False, True)) + loft(rings[1:3], lining, caps=(False, True),
                                                                cap_ink=CHARCOAL).inside_out()
