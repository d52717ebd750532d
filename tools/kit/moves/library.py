"""The model that holds every clip."""

from dataclasses import replace

from ..model import Model
from ..people.cast import LOOKS, person
from ..space import look_up
from . import actions, gaits, loops
from .pose import record

# Each with its length in frames.
_LOOPS = ((loops.idle, 120), (loops.fall, 24), (loops.swim, 48), (loops.tread, 42), (loops.talk, 108),
          (loops.sit, 120), (loops.drive, 90), (loops.hang, 60))
_RECOIL = ((0, 0), (0.0333, 1), (0.1, 0.55), (0.2, 0.1), (0.2666, 0))


def moves() -> Model:
    clips = [record(pose_at.__name__, frames, pose_at, loop=True) for pose_at, frames in _LOOPS]
    clips += [gaits.clip(gait) for gait in gaits.GAITS]
    clips += [actions.jump(), actions.land(), actions.punch(), actions.hurt(), actions.death()]
    clips.append(record("slump", 18, loops.slump))
    clips.append(record("aim", 60, loops.aim, loop=True))
    clips.append(record("shoot", 8, lambda time: loops.aim(0, look_up(_RECOIL, time)), events=[("Shot", 0.0)]))
    clips += [record("reload", 36, loops.reload), actions.surrender()]
    return replace(person(LOOKS["person"]), clips=clips)
