"""What a person keeps doing: standing, talking, sitting, driving, falling and swimming. Each takes a phase."""

from dataclasses import replace

from ..space import LEFT, RIGHT, SIDES, Vec, cos, cycle, euler, sin, spline
from .actions import AIRBORNE, Key
from .pose import Pose

# Where a driver's hips are, and the middle of the steering wheel, from a vehicle's seat node.
DRIVER_HIPS = Vec(0, 0.2, 0)
DRIVER_WHEEL = Vec(0, 0.55, 0.38)


def _at_ease(phase: float) -> Key:
    shift, breath = sin(360 * phase), sin(720 * phase)
    arm = Vec(-2 + breath, -2 + 0.8 * breath, 15 + 2 * breath)
    return Key(Vec(0.018 * shift, 0.9465, 0), Vec(1, 2 * shift, 1.2 * shift), Vec(-1.2 * breath, -shift, -2.6 * shift),
               Vec(breath, 7 * sin(360 * phase + 50), shift), arm, arm)


def idle(phase: float) -> Pose:
    return _at_ease(phase).pose()


def talk(phase: float) -> Pose:
    right = [Vec(10, 4, 80), Vec(26, 14, 98), Vec(14, 8, 66), Vec(28, 16, 100), Vec(16, 20, 72), Vec(4, 2, 55)]
    left = [Vec(0, 0, 28), Vec(2, 0, 35), Vec(10, 8, 70), Vec(20, 18, 90), Vec(12, 16, 66), Vec(2, 2, 32)]
    head = Vec(4 * sin(1440 * phase) + 2 * sin(720 * phase), 8 * sin(360 * phase), 4 * cos(720 * phase))
    pose = replace(_at_ease(phase), head=head, left_arm=cycle(left, phase), right_arm=cycle(right, phase)).pose()
    pose.turns["Hand.R"] = euler(-10 * sin(1080 * phase), -45)
    pose.turns["Hand.L"] = euler(0, 25 - 20 * cos(360 * phase))
    return pose


def fall(phase: float) -> Pose:
    swing, lag = sin(360 * phase), cos(360 * phase)
    return replace(AIRBORNE, torso=Vec(6, 4 * swing), head=Vec(10),
                   left_arm=Vec(10 + 18 * swing, 66 + 10 * lag, 40), right_arm=Vec(10 - 18 * swing, 66 - 10 * lag, 40),
                   left_ankle=Vec(0.14, 0.28 + 0.06 * lag, 0.06 + 0.12 * swing), left_foot=Vec(28, 8),
                   right_ankle=Vec(0.14, 0.26 - 0.06 * lag, -0.1 - 0.12 * swing), right_foot=Vec(42, 8)).pose()


def sit(phase: float) -> Pose:
    """On a seat 0.45 m high, whose middle is over the origin."""
    breath = sin(720 * phase)
    pose = Pose(Vec(0, 0.58, -0.07), Vec(-12), Vec(9 - breath), Vec(2, 12 * sin(360 * phase)))
    for side in SIDES:
        pose.place_foot(side, Vec(0.1 * side, 0.09, 0.37 + 0.04 * side), euler(0, 3 * side))
        palm_down = euler(-82) * euler(yaw=-70 * side)
        pose.place_hand(side, Vec(0.125 * side, 0.675, 0.14), Vec(0.6 * side, 0, -1), palm_down)
    return pose


def drive(phase: float) -> Pose:
    """Low and reclined, with the heels level with the origin."""
    steer = 7 * sin(360 * phase)
    pose = Pose(DRIVER_HIPS, Vec(-32), Vec(12, 0, steer * 0.15), Vec(18, steer * 0.6))
    for side in SIDES:
        pose.place_foot(side, Vec(0.12 * side, 0.115, 0.74), euler(-42, 6 * side))
        rim = euler(roll=-steer).apply(Vec(0.175 * side, 0.02, 0))
        pose.place_hand(side, DRIVER_WHEEL + rim + Vec(0, -0.02, -0.075), Vec(0.5 * side, -1, 0), euler(-108))
    return pose


def slump(seconds: float) -> Pose:
    """From `drive`: sags onto the wheel, and the hands slide into the lap. It does not loop."""
    phase = min(seconds / 0.6, 1)
    share = phase * phase * (3 - 2 * phase)
    pose = Pose(DRIVER_HIPS, Vec(-32 + 22 * share), Vec(12 + 36 * share, 0, 10 * share),
                Vec(18 + 22 * share, 0, 22 * share))
    for side in SIDES:
        pose.place_foot(side, Vec(0.12 * side, 0.115, 0.74), euler(-42, 6 * side))
        rim, lap = DRIVER_WHEEL + Vec(0.175 * side, 0, -0.075), Vec(0.2 * side, 0.27, 0.3)
        pose.place_hand(side, rim + (lap - rim) * share, Vec(0.5 * side, -1, -share), euler(-108 + 50 * share))
    return pose


def swim(phase: float) -> Pose:
    """Front crawl, at a surface 1.3 m above the origin."""
    roll = -24 * sin(360 * phase)
    pose = Pose(Vec(0, 1.2, -0.1), Vec(82), Vec(-6, roll * 0.7), Vec(-34, -roll * 0.6))
    pose.turns["Hips"] *= euler(yaw=roll * 0.6)
    wrists = [Vec(0.15, 1.28, 0.83), Vec(0.17, 1.06, 0.73), Vec(0.16, 0.86, 0.42), Vec(0.19, 0.97, 0.04),
              Vec(0.27, 1.26, -0.14), Vec(0.42, 1.47, 0.06), Vec(0.44, 1.5, 0.42), Vec(0.27, 1.42, 0.72)]
    elbows = [Vec(1, 0.5, 0), Vec(1, 0.4, 0.3), Vec(1, 0.2, 0.3), Vec(0.7, 0.7, 0.3),
              Vec(0.3, 1, 0), Vec(0.1, 1, 0), Vec(0.2, 1, -0.2), Vec(0.6, 1, -0.1)]
    for side, stroke in ((LEFT, phase), (RIGHT, phase + 0.5)):
        pose.place_hand(side, cycle(wrists, stroke).on_side(side), cycle(elbows, stroke).on_side(side))
        kick = 1080 * stroke
        pose.swing_leg(side, 2 + 12 * sin(kick), 1, 20 + 16 * cos(kick), 55)
    return pose


def tread(phase: float) -> Pose:
    """Upright, with the shoulders at that surface."""
    scull = sin(360 * phase)
    pose = Pose(Vec(0, 0.89 + 0.02 * sin(720 * phase), 0), Vec(8), Vec(4), Vec(-14))
    for side in SIDES:
        wrist = Vec((0.42 + 0.14 * scull) * side, 1.16 + 0.02 * cos(360 * phase), 0.3 - 0.1 * scull)
        pose.place_hand(side, wrist, Vec(0.4 * side, -0.5, -1))
        pose.swing_leg(side, 38 + 20 * scull * side, 12, 62 + 28 * cos(360 * phase) * side, 25)
    return pose


def aim(phase: float, recoil: float = 0) -> Pose:
    """Both hands hold the weapon along +Z. The hips stay square, so that it points the same way over any legs."""
    breath = 0.003 * sin(360 * phase)
    pose = Pose(Vec(0, 0.932, 0), Vec(), Vec(7 - 5 * recoil, -14), Vec(-3, 13, 5))
    grip = Vec(-0.09, 1.385 + breath + 0.03 * recoil, 0.41 - 0.06 * recoil)
    kick = euler(-12 * recoil)
    pose.place_hand(RIGHT, grip, Vec(-0.7, -1, 0), kick * euler(-90))
    pose.place_hand(LEFT, grip + Vec(0.075, -0.025, 0.045), Vec(0.5, -1, 0), kick * euler(-90, -28))
    pose.place_foot(LEFT, Vec(0.14, 0.09, 0.12), euler(0, 4))
    pose.place_foot(RIGHT, Vec(-0.15, 0.09, -0.12), euler(0, -24))
    return pose


def hang(phase: float) -> Pose:
    """Under a parachute, with a hand on each riser."""
    sway = sin(360 * phase)
    pose = Pose(Vec(0, 0.95, 0), Vec(-4), Vec(3), Vec(10))
    for side in SIDES:
        pose.place_hand(side, Vec(0.3 * side, 1.76, 0.08), Vec(side, -0.5, 0.3))
        pose.swing_leg(side, 18 + 6 * sway * side, 3, 28 + 5 * cos(360 * phase) * side, 30)
    return pose


def reload(time: float) -> Pose:
    """The gun comes in and tips up, while the other hand fetches a clip from the belt."""
    lowered = spline([(0, Vec()), (0.2, Vec(1, 0, 0)), (0.95, Vec(1, 0, 0)), (1.2, Vec())], time).x
    pose = Pose(Vec(0, 0.932, 0), Vec(), Vec(7, -14 + 8 * lowered), Vec(-3 + 22 * lowered, 13 - 8 * lowered))
    grip = Vec(-0.09, 1.385 - 0.17 * lowered, 0.41 - 0.12 * lowered)
    pose.place_hand(RIGHT, grip, Vec(-0.7, -1, 0), euler(-35 * lowered, 20 * lowered) * euler(-90))
    beside, under, belt = Vec(-0.015, 1.36, 0.45), Vec(-0.02, 1.13, 0.3), Vec(0.2, 0.98, 0.08)
    hand = spline([(0, beside), (0.2, under), (0.5, belt), (0.8, under), (0.95, under), (1.2, beside)], time)
    pose.place_hand(LEFT, hand, Vec(0.7, -1, -0.3))
    for side in SIDES:
        pose.place_foot(side, Vec(0.14 * side, 0.09, 0.12 * side), euler(0, 4))
    return pose
