"""Walking and running. A planted foot rolls from heel to toe over ground that passes at an exactly even speed."""

import math
from dataclasses import dataclass

from ..model import KEYS_PER_SECOND, Clip
from ..people.rig import HEEL, LEG, sided
from ..space import LEFT, SIDES, Vec, cos, euler, ramp, sin, spline
from .pose import LEG_LENGTH, REST, Pose, record

_BALL = LEG["Toes"] - LEG["Foot"]


@dataclass(frozen=True)
class Gait:
    name: str
    speed: float
    frames: int
    stance: float  # The share of the cycle for which a foot is down.
    reach: float  # How far ahead of the hips it lands.
    strike_pitch: float
    push_pitch: float
    swing: tuple[tuple[float, float, float, float], ...]  # Share of the swing, then the ankle's height, z and pitch.
    track: float  # From the middle to each foot.
    crouch: float
    bob: float
    lowest: float  # The phase at which the hips are.
    sway: float
    twist: float
    lean: float
    arm_swing: float
    elbow: float


GAITS = (
    Gait("walk", speed=1.5, frames=30, stance=0.6, reach=0.34, strike_pitch=-18, push_pitch=55,
         swing=((0.25, 0.21, -0.32, 52), (0.55, 0.135, 0.02, 10), (0.85, 0.122, 0.33, -15)),
         track=0.08, crouch=0.026, bob=0.02, lowest=0.0, sway=0.02, twist=7, lean=3, arm_swing=22, elbow=20),
    Gait("run", speed=4.2, frames=20, stance=0.3, reach=0.3, strike_pitch=-10, push_pitch=55,
         swing=((0.2, 0.38, -0.55, 92), (0.45, 0.44, -0.22, 75), (0.7, 0.3, 0.24, 18), (0.87, 0.17, 0.39, -10)),
         track=0.065, crouch=0.05, bob=0.034, lowest=0.13, sway=0.01, twist=9, lean=11, arm_swing=38, elbow=92),
    Gait("sprint", speed=7.5, frames=16, stance=0.2, reach=0.3, strike_pitch=-3, push_pitch=55,
         swing=((0.18, 0.44, -0.62, 105), (0.42, 0.6, -0.22, 100), (0.68, 0.45, 0.32, 25), (0.87, 0.21, 0.47, -5)),
         track=0.06, crouch=0.06, bob=0.028, lowest=0.09, sway=0.006, twist=11, lean=20, arm_swing=62, elbow=92),
)


def _planted(gait: Gait, phase: float) -> Vec:
    """The ankle's pitch, height and z, as the foot pivots on its heel, lies flat, and pivots on its ball."""
    share = phase / gait.stance
    pitch = gait.strike_pitch * (1 - ramp(share, 0, 0.16)) + gait.push_pitch * ramp(share, 0.55, 1) ** 1.7
    flat = Vec(0, LEG["Foot"].y, gait.reach - gait.speed * phase * gait.frames / KEYS_PER_SECOND)
    pivot = HEEL if pitch < 0 else _BALL
    ankle = flat + pivot - euler(pitch).apply(pivot)
    return Vec(pitch, ankle.y, ankle.z)


def _foot(gait: Gait, phase: float) -> Vec:
    if phase <= gait.stance + 1e-9:
        return _planted(gait, phase)
    # A key just inside each stance makes the swing leave and land along the ground's own motion.
    keys = [(time, _planted(gait, time)) for time in (gait.stance - 0.04, gait.stance)]
    keys += [(gait.stance + share * (1 - gait.stance), Vec(pitch, y, z)) for share, y, z, pitch in gait.swing]
    keys += [(1 + time, _planted(gait, time)) for time in (0, 0.04)]
    return spline(keys, phase)


def _trunk(gait: Gait, phase: float) -> Pose:
    stride = cos(360 * phase)
    weight = cos(360 * (phase - gait.stance / 2))
    dip = cos(720 * (phase - gait.lowest))
    hips = REST["Hips"] + Vec(gait.sway * weight, -gait.crouch - gait.bob * dip, 0)
    pelvis = Vec(gait.lean * 0.6, -gait.twist * stride, 3 * weight)
    torso = Vec(gait.lean * (0.4 + 0.12 * dip), 2.2 * gait.twist * stride, -4 * weight)
    return Pose(hips, pelvis, torso, Vec(-gait.lean * 0.75, -1.1 * gait.twist * stride, weight))


def _pose(gait: Gait, phase: float) -> Pose:
    pose = _trunk(gait, phase)
    phases = {side: (phase + (0 if side == LEFT else 0.5)) % 1 for side in SIDES}
    feet = {side: _foot(gait, phases[side]) for side in SIDES}
    ankles = {side: Vec(gait.track * side, feet[side].y, feet[side].z) for side in SIDES}

    for side in SIDES:
        # The hips give way, so that no planted foot is ever out of reach.
        if phases[side] <= gait.stance + 1e-9:
            gap = pose.place(sided("UpperLeg", side)) - ankles[side]
            highest = math.sqrt((LEG_LENGTH * 0.997) ** 2 - gap.x**2 - gap.z**2)
            pose.hips -= Vec(0, max(gap.y - highest, 0), 0)

    running = gait.stance < 0.5
    for side in SIDES:
        pitch = feet[side].x
        toe_bend = max(min(pitch, gait.push_pitch), 0) * ramp(phases[side], gait.stance + 0.14, gait.stance)
        pose.place_foot(side, ankles[side], euler(pitch), toe_bend)
        angle = 360 * (phases[side] + (0.08 if running else -0.02))
        forward = -cos(angle)
        pose.swing_arm(side, gait.arm_swing * (forward - (0.2 if running else 0.1)), 4 if running else -2,
                       gait.elbow + 11 * forward - 4 * sin(angle), 16 if running else 5)
    return pose


def clip(gait: Gait) -> Clip:
    steps = [("Footstep", 0.0), ("Footstep", gait.frames / KEYS_PER_SECOND / 2)]
    return record(gait.name, gait.frames, lambda phase: _pose(gait, phase), loop=True, events=steps)
