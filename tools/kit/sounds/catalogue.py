"""Every sound in the kit, by name."""

from collections.abc import Callable
from functools import partial
from random import Random

from . import blows, motors, music, outdoors, voices
from .synth import Signal, encode

Maker = Callable[[Random], Signal]

# src/game/sound/steps.c picks among this many of each.
STEP_VARIANTS = 3

_STEPS = (blows.step_concrete, blows.step_grass, blows.step_gravel, blows.step_wood, blows.step_metal,
          blows.step_water)

# By their peaks, which leave each about as loud as it should be at a Volume of 1.
_BY_PEAK: dict[float, tuple[Maker, ...]] = {
    0.3: (music.ui_move, outdoors.city_night),
    0.45: (music.ui_accept, music.ui_back, music.coin, music.jump, outdoors.city_day, motors.siren),
    0.6: (music.tune, music.hurt, music.win, music.lose, outdoors.rain, motors.tyres, motors.skid, motors.horn),
    0.75: (music.stomp, blows.impact_thud, blows.impact_wood, blows.impact_metal, blows.door, blows.splash,
           voices.scream, blows.dry_fire, blows.reload, blows.ricochet, blows.swing, blows.canopy, motors.rotor,
           motors.afterburner),
    0.9: (blows.crash, blows.pistol, blows.machine_gun, blows.shotgun, blows.rocket, blows.explosion, blows.thunder),
}

SOUNDS: dict[str, tuple[Maker, float]] = {
    **{make.__name__: (make, loudest) for loudest, makers in _BY_PEAK.items() for make in makers},
    **{f"{make.__name__}_{variant + 1}": (make, 0.6) for make in _STEPS for variant in range(STEP_VARIANTS)},
    **{f"engine_{name}_{layer}": (partial(motors.engine, kind, rpm), 0.6)
       for name, kind in motors.ENGINES.items()
       for layer, rpm in (("low", motors.LOW_RPM), ("high", motors.HIGH_RPM))},
}


def build(name: str) -> bytes:
    make, loudest = SOUNDS[name]
    return encode(make(Random(name)), loudest)
