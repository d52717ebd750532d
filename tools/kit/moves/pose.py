"""Posing the rig, by angles and by two-bone inverse kinematics, and sampling poses into clips."""

import math
from collections.abc import Callable, Sequence

from ..model import KEYS_PER_SECOND, Clip
from ..people.rig import PARENTS, joints, sided
from ..space import NO_TURN, X, Y, Z, Turn, Vec, about, between, euler

REST = joints()
LEG_LENGTH = (REST["LowerLeg.L"] - REST["UpperLeg.L"]).length() + (REST["Foot.L"] - REST["LowerLeg.L"]).length()


def _hinged(rest: Vec, direction: Vec, hinge: Vec) -> Turn:
    """Points a bone along `direction`, rolled so that what was its X axis lies along `hinge`."""
    direction = direction.unit()
    swing = between(rest, direction)
    swung = swing.apply(X).square_to(direction)
    roll = math.atan2(swung.cross(hinge).dot(direction), swung.dot(hinge))
    return about(direction, math.degrees(roll)) * swing


class Pose:
    """Set the trunk before the limbs. Angles in a Vec are the pitch, yaw and roll of `euler`."""

    def __init__(self, hips: Vec, pelvis: Vec = Vec(), torso: Vec = Vec(), head: Vec = Vec()) -> None:
        self.hips = hips
        self.turns = dict.fromkeys(PARENTS, NO_TURN)
        self.turns["Hips"] = euler(*pelvis)
        self.turns["Spine"] = self.turns["Chest"] = euler(*torso * 0.5)
        self.turns["Neck"] = euler(*head * 0.4)
        self.turns["Head"] = euler(*head * 0.6)

    def facing(self, bone: str) -> Turn:
        """In model space."""
        return self.facing(PARENTS[bone]) * self.turns[bone] if bone else NO_TURN

    def place(self, bone: str) -> Vec:
        parent = PARENTS[bone]
        return self.place(parent) + self.facing(parent).apply(REST[bone] - REST[parent]) if parent else self.hips

    def face(self, bone: str, turn: Turn) -> None:
        self.turns[bone] = self.facing(PARENTS[bone]).inverse() * turn

    def swing_arm(self, side: int, forward: float, out: float, elbow: float, inward: float = 0) -> None:
        """`inward` rolls the upper arm, which brings a bent forearm across the body."""
        self.turns[sided("UpperArm", side)] = about(X, -forward) * about(Z, out * side) * about(Y, -inward * side)
        self.turns[sided("LowerArm", side)] = about(X, -elbow)

    def swing_leg(self, side: int, forward: float, out: float, knee: float, point: float) -> None:
        self.turns[sided("UpperLeg", side)] = about(X, -forward) * about(Z, out * side)
        self.turns[sided("LowerLeg", side)] = about(X, knee)
        self.turns[sided("Foot", side)] = about(X, point)

    def _reach(self, bones: Sequence[str], target: Vec, pole: Vec, bend: int) -> None:
        upper, lower = REST[bones[1]] - REST[bones[0]], REST[bones[2]] - REST[bones[1]]
        root = self.place(bones[0])
        direction = (target - root).unit()
        distance = min((target - root).length(), upper.length() + lower.length() - 1e-5)
        along = (upper.dot(upper) - lower.dot(lower) + distance**2) / (2 * distance)
        outwards = pole.square_to(direction)
        joint = direction * along + outwards * math.sqrt(max(upper.dot(upper) - along**2, 0))
        hinge = outwards.cross(direction) * bend
        self.face(bones[0], _hinged(upper, joint, hinge))
        self.face(bones[1], _hinged(lower, direction * distance - joint, hinge))

    def place_hand(self, side: int, wrist: Vec, elbow_towards: Vec, turn: Turn | None = None) -> None:
        self._reach([sided(bone, side) for bone in ("UpperArm", "LowerArm", "Hand")], wrist, elbow_towards, -1)
        if turn:
            self.face(sided("Hand", side), turn)

    def place_foot(self, side: int, ankle: Vec, turn: Turn = NO_TURN, toe_bend: float = 0) -> None:
        """The knee bends forwards, and a little the way that the foot is splayed."""
        bones = [sided(bone, side) for bone in ("UpperLeg", "LowerLeg", "Foot")]
        hinge = self.facing("Hips").apply(X).towards(turn.apply(X), 0.6)
        self._reach(bones, ankle, (ankle - self.place(bones[0])).cross(hinge), 1)
        self.face(bones[2], turn)
        self.turns[sided("Toes", side)] = about(X, -toe_bend)


def record(name: str, frames: int, pose_at: Callable[[float], Pose], loop: bool = False,
           events: Sequence[tuple[str, float]] = ()) -> Clip:
    """A loop's function takes a phase from 0 to 1, and any other takes seconds."""
    poses = [pose_at(frame % frames / frames if loop else frame / KEYS_PER_SECOND) for frame in range(frames + 1)]
    rotations = {}
    for bone in PARENTS:
        keys = [poses[0].turns[bone].nearest_to(NO_TURN)]
        for pose in poses[1:]:
            keys.append(pose.turns[bone].nearest_to(keys[-1]))
        rotations[bone] = keys
    return Clip(name, rotations, {"Hips": [pose.hips for pose in poses]}, list(events))
