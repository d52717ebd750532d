"""Vehicles. All of these loop."""

from dataclasses import dataclass
from math import cos, pow, tau
from random import Random

from .synth import (Signal, add, around, band_pass, count, curve, high_pass, low_pass, mix, noise, oscillate,
                    overdriven, silence, struck, times, tone, wander)

# The revs at which an engine's two loops turn; src/game/sound/vehicles.c pitches them from these.
LOW_RPM = 1500
HIGH_RPM = 4500


@dataclass(frozen=True)
class Engine:
    firings: tuple[float, ...]  # How strong each is, over two turns. Uneven ones make it burble.
    exhaust: float  # The pipe's lowest resonance.
    rasp: float
    clatter: float


ENGINES = {
    "small": Engine((1, 0.8, 0.9), 150, 0.45, 0.1),
    "car": Engine((1, 0.82, 0.95, 0.78), 105, 0.3, 0.06),
    "sports": Engine((1, 0.55, 0.9, 0.95, 0.5, 1, 0.65, 0.8), 125, 0.6, 0.05),
    "diesel": Engine((1, 0.85), 70, 0.25, 0.4),
}


def engine(kind: Engine, rpm: int, chance: Random) -> Signal:
    seconds = 1.2
    gap = 120 / rpm / len(kind.firings)
    pipe = kind.exhaust * (rpm / LOW_RPM) ** 0.6
    pulse = struck(tone(3 * gap, pipe, (1, 0.6, 0.45, 0.2, 0.15)), 0.45 * gap, 0.0008)
    beats, gusts = silence(seconds), silence(seconds)
    gust = struck([1.0] * len(pulse), 0.25 * gap, 0.0005)
    for i in range(round(seconds / gap)):
        at = (i + chance.uniform(0, 0.03)) * gap
        level = kind.firings[i % len(kind.firings)] * chance.uniform(0.88, 1)
        add(beats, pulse, at, level)
        add(gusts, gust, at, level)
    breath = times(noise(seconds, chance), gusts)
    whole = mix((1, beats), (kind.rasp, around(breath, band_pass(6 * pipe, 1.2))),
                (kind.clatter, around(breath, band_pass(2800, 2))))
    return around(overdriven(whole, 1.5 if rpm == LOW_RPM else 2.5), high_pass(30), low_pass(4500))


def tyres(chance: Random) -> Signal:
    hiss = noise(2, chance)
    return mix((1, around(hiss, low_pass(220), high_pass(40))), (0.5, around(hiss, band_pass(900, 0.8))))


def skid(chance: Random) -> Signal:
    seconds = 1.5
    squeals = [(level, times(oscillate(wander(seconds, 45, 0.95 * pitch, 1.05 * pitch, chance), (1, 0.4, 0.15), True),
                             wander(seconds, 25, 0.4, 1, chance)))
               for level, pitch in ((1, 880), (0.6, 1130))]
    return mix(*squeals, (0.8, around(noise(seconds, chance), band_pass(1200, 1.2))))


def horn(_: Random) -> Signal:
    """Two trumpets, a third apart."""
    brass = (1, 0.8, 0.7, 0.5, 0.55, 0.5, 0.35, 0.2, 0.1)
    return mix((1, tone(0.5, 410, brass)), (0.9, tone(0.5, 512, brass)))


def siren(_: Random) -> Signal:
    seconds = 3.6
    wail = curve(seconds, lambda t: 640 + 760 * pow((1 - cos(tau * t / seconds)) / 2, 0.75))
    return oscillate(wail, (1, 0.2, 0.35, 0.05, 0.12), loops=True)


def rotor(chance: Random) -> Signal:
    """A slap for each blade, over a turbine's whine."""
    seconds, blades = 1.2, 22
    slaps = silence(seconds)
    slap = struck([1.0] * count(2 * seconds / blades), 0.012, 0.002)
    for blade in range(blades):
        add(slaps, slap, blade * seconds / blades, 1 if blade % 2 else 0.8)
    hiss = noise(seconds, chance)
    return mix((1, around(times(hiss, slaps), low_pass(500))), (0.7, around(slaps, band_pass(70, 1))),
               (0.12, around(hiss, band_pass(1500, 0.8))), (0.03, tone(seconds, 2900)))


def afterburner(chance: Random) -> Signal:
    seconds = 2
    hiss = times(noise(seconds, chance), wander(seconds, 40, 0.7, 1, chance))
    return mix((1, around(hiss, low_pass(260), high_pass(35))), (0.55, around(hiss, band_pass(1100, 0.6))),
               (0.12, around(hiss, band_pass(3600, 9))))
