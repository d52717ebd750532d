"""The one skeleton. People are modelled 1.8 m tall, and scaled to their height at the end."""

from ..model import Node
from ..space import LEFT, SIDES, Vec, euler

HEIGHT = 1.8

_TRUNK = {
    "Hips": Vec(0, 0.95, 0),
    "Spine": Vec(0, 1.04, 0),
    "Chest": Vec(0, 1.2, 0),
    "Neck": Vec(0, 1.45, -0.01),
    "Head": Vec(0, 1.54, -0.005),
}
ARM = {"UpperArm": Vec(0.195, 1.385, -0.005), "LowerArm": Vec(0.245, 1.125, -0.015), "Hand": Vec(0.283, 0.89, 0.01)}
LEG = {
    "UpperLeg": Vec(0.09, 0.9, 0),
    "LowerLeg": Vec(0.095, 0.5, 0.01),
    "Foot": Vec(0.1, 0.09, 0),
    "Toes": Vec(0.1, 0.02, 0.125),
}
HEEL = Vec(0, -0.09, -0.065)  # From the ankle.
_GRIP = Vec(0.012, -0.075, 0.004)  # From the right wrist.


def sided(bone: str, side: int) -> str:
    return bone + (".L" if side == LEFT else ".R")


def _parents() -> dict[str, str]:
    chains = [["", *_TRUNK]]
    for side in SIDES:
        chains.append(["Chest", *(sided(bone, side) for bone in ARM)])
        chains.append(["Hips", *(sided(bone, side) for bone in LEG)])
    return {bone: parent for chain in chains for parent, bone in zip(chain, chain[1:])}


PARENTS = _parents()


def joints(shoulder_shift: float = 0, scale: float = 1) -> dict[str, Vec]:
    """Where each bone starts in model space, parents first."""
    left = {bone: place + Vec(shoulder_shift, 0, 0) for bone, place in ARM.items()} | LEG
    places = _TRUNK | {sided(bone, side): place.on_side(side) for bone, place in left.items() for side in SIDES}
    return {bone: places[bone] * scale for bone in PARENTS}


def skeleton(places: dict[str, Vec], scale: float) -> Node:
    nodes = {bone: Node(bone, position=places[bone] - places.get(parent, Vec())) for bone, parent in PARENTS.items()}
    for bone, parent in PARENTS.items():
        if parent:
            nodes[parent].children.append(nodes[bone])
    # A hanging hand points its weapon at the ground, with the sights forwards.
    nodes["Hand.R"].children.append(Node("Grip", position=_GRIP * scale, rotation=euler(pitch=90)))
    return nodes["Hips"]
