"""Every model in the kit, by name."""

from collections.abc import Callable
from functools import partial

from . import furniture, parachute, pickups, trees, weapons
from .glb import encode
from .model import Model
from .moves.library import moves
from .people.cast import LOOKS, person
from .vehicles import military
from .vehicles.fleet import CARS

MODELS: dict[str, Callable[[], Model]] = {
    **{name: partial(person, look) for name, look in LOOKS.items()},
    "moves": moves,
    **CARS,
    "tank": military.tank,
    "helicopter": military.helicopter,
    "jet": military.jet,
    "light_beam": military.light_beam,
    "pistol": weapons.pistol,
    "machine_gun": weapons.machine_gun,
    "shotgun": weapons.shotgun,
    "smg": weapons.smg,
    "rocket_launcher": weapons.rocket_launcher,
    "rocket": weapons.rocket,
    "parachute": parachute.parachute,
    **{f"pickup_{name}": partial(pickups.pickup, name) for name in pickups.EMBLEMS},
    "street_lamp": furniture.street_lamp,
    "traffic_light": furniture.traffic_light,
    "bench": furniture.bench,
    "bin": furniture.litter_bin,
    "hydrant": furniture.hydrant,
    "tree": trees.tree,
    "tree_tall": trees.tree_tall,
    "conifer": trees.conifer,
    "palm": trees.palm,
}


def build(name: str) -> bytes:
    return encode(MODELS[name]())
