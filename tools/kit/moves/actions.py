"""Clips that play once, as a few key poses with smooth curves between them."""

from dataclasses import dataclass, fields, replace

from ..model import KEYS_PER_SECOND, Clip
from ..space import LEFT, RIGHT, Vec, euler, spline
from .pose import Pose, record


@dataclass(frozen=True)
class Key:
    """By default, standing at ease. What is on the right is written as if it were on the left."""

    hips: Vec = Vec(0, 0.9465, 0)
    pelvis: Vec = Vec()
    torso: Vec = Vec()
    head: Vec = Vec()
    left_arm: Vec = Vec(0, -2, 14)  # Forward, out and elbow.
    right_arm: Vec = Vec(0, -2, 14)
    left_ankle: Vec = Vec(0.12, 0.09, 0.02)
    right_ankle: Vec = Vec(0.12, 0.09, -0.02)
    left_foot: Vec = Vec(0, 8, 0)
    right_foot: Vec = Vec(0, 8, 0)

    def pose(self) -> Pose:
        pose = Pose(self.hips, self.pelvis, self.torso, self.head)
        for side, arm, ankle, foot in ((LEFT, self.left_arm, self.left_ankle, self.left_foot),
                                       (RIGHT, self.right_arm, self.right_ankle, self.right_foot)):
            pose.swing_arm(side, *arm)
            grounded = Vec(ankle.x * side, max(ankle.y, 0.065), ankle.z)
            pose.place_foot(side, grounded, euler(foot.x, foot.y * side, foot.z * side))
        return pose


STANDING = Key()
AIRBORNE = Key(Vec(0, 0.97, 0), Vec(2), Vec(4), Vec(-4), Vec(-18, 30, 50), Vec(42, 24, 70),
               Vec(0.11, 0.4, 0.2), Vec(0.11, 0.26, -0.26), Vec(18, 5), Vec(58, 5))


def _keyed(name: str, *keys: tuple[float, Key], events: tuple[tuple[str, float], ...] = ()) -> Clip:
    def pose_at(time: float) -> Pose:
        tracks = ([(at, getattr(key, field.name)) for at, key in keys] for field in fields(Key))
        return Key(*(spline(track, time) for track in tracks)).pose()
    return record(name, round(keys[-1][0] * KEYS_PER_SECOND), pose_at, events=events)


def jump() -> Clip:
    crouch = Key(Vec(0, 0.8, -0.04), Vec(18), Vec(12), Vec(-20), Vec(-35, 8, 30), Vec(-35, 8, 30))
    stretch = Key(Vec(0, 1.0, 0), Vec(3), Vec(-4), Vec(-6), Vec(20, 16, 55), Vec(60, 14, 60),
                  Vec(0.11, 0.24, 0.05), Vec(0.11, 0.2, -0.1), Vec(35, 5), Vec(45, 5))
    return _keyed("jump", (0, crouch), (0.15, stretch), (0.4, AIRBORNE))


def land() -> Clip:
    touch = Key(Vec(0, 0.91, 0), Vec(5), Vec(4), Vec(), Vec(15, 38, 35), Vec(20, 38, 35))
    squat = Key(Vec(0, 0.7, -0.09), Vec(24), Vec(18), Vec(-22), Vec(38, 18, 45), Vec(44, 18, 45))
    return _keyed("land", (0, touch), (0.12, squat), (0.5, STANDING), events=(("Footstep", 0.0),))


def punch() -> Clip:
    guard = Key(Vec(0, 0.91, 0), Vec(3, -10), Vec(5, -8), Vec(0, 16), Vec(42, -10, 115), Vec(25, -8, 125))
    wound = replace(guard, hips=Vec(-0.015, 0.89, -0.04), pelvis=Vec(2, -20), torso=Vec(2, -24), head=Vec(2, 40),
                    left_arm=Vec(62, 0, 80), right_arm=Vec(-15, 14, 128))
    struck = replace(guard, hips=Vec(0.01, 0.885, 0.08), pelvis=Vec(8, 16), torso=Vec(10, 26), head=Vec(-12, -38),
                     left_arm=Vec(8, 0, 125), right_arm=Vec(104, 18, 3))
    return _keyed("punch", (0, guard), (0.1, wound), (0.2333, struck), (0.3, struck), (0.5, guard), (0.7, STANDING),
                  events=(("Hit", 0.2333),))


def hurt() -> Clip:
    jolt = Key(Vec(0, 0.92, -0.05), Vec(-4, 5), Vec(-16, 10, 4), Vec(-18, 8), Vec(25, 22, 55), Vec(32, 16, 65))
    wince = Key(Vec(0, 0.88, -0.08), Vec(10, 3), Vec(18, 4), Vec(12), Vec(14, 4, 60), Vec(22, -14, 95))
    return _keyed("hurt", (0, STANDING), (0.08, jolt), (0.27, wince), (0.6, STANDING))


def surrender() -> Clip:
    raised = replace(STANDING, head=Vec(12), left_arm=Vec(115, 42, 75), right_arm=Vec(115, 42, 75))
    return _keyed("surrender", (0, STANDING), (0.5, raised), (0.6, raised))


def death() -> Clip:
    jolt = Key(Vec(0, 0.92, -0.04), Vec(-5), Vec(-20, 10), Vec(-24), Vec(35, 28, 55), Vec(45, 20, 70))
    buckle = Key(Vec(0.02, 0.7, -0.15), Vec(-6, 6), Vec(20, 8, 5), Vec(22, 0, 8), Vec(20, 14, 40), Vec(30, 8, 60))
    seated = Key(Vec(0.02, 0.2, -0.44), Vec(-44, 5), Vec(20), Vec(26), Vec(55, 28, 35), Vec(65, 22, 45),
                 left_ankle=Vec(0.12, 0.105, 0.02), right_ankle=Vec(0.12, 0.1, -0.02),
                 left_foot=Vec(-12, 12), right_foot=Vec(-8, 12))
    lying = Key(Vec(0.02, 0.132, -0.52), Vec(-89), Vec(0, 0, 6), Vec(2, 38), Vec(-7, 52, 8), Vec(-8, 24, 10),
                Vec(0.22, 0.108, 0.315), Vec(0.13, 0.112, 0.28), Vec(-55, 45, -10), Vec(-45, 55, -10))
    impact = replace(lying, head=Vec(16, 6), left_arm=Vec(30, 48, 30), right_arm=Vec(38, 28, 40),
                     left_ankle=Vec(0.17, 0.17, 0.22), right_ankle=Vec(0.13, 0.12, 0.12),
                     left_foot=Vec(-50, 20), right_foot=Vec(-35, 20))
    bounce = replace(lying, hips=Vec(0.02, 0.16, -0.52), pelvis=Vec(-87), torso=Vec(7, 0, 4), head=Vec(6, 20),
                     left_arm=Vec(-6, 52, 24), right_arm=Vec(-4, 25, 34), left_ankle=Vec(0.2, 0.2, 0.29))
    settled = replace(lying, head=Vec(2, 30))
    return _keyed("death", (0, STANDING), (0.1, jolt), (0.42, buckle), (0.7, seated), (0.8667, impact), (0.98, bounce),
                  (1.13, settled), (1.4, lying), (1.5, lying))
