"""The sounds that people make."""

from math import exp, sin, tau
from random import Random

from .synth import Signal, band_pass, curve, faded, mix, noise, oscillate, overdriven, times, wander

# The resonances of an open "ah", with their levels.
_FORMANTS = ((1050, 1.0), (1550, 0.8), (2900, 0.45))


def scream(chance: Random) -> Signal:
    """The pitch leaps, trembles and sags, and a fast flutter makes the voice rough."""
    seconds = 1.1
    contour = curve(seconds, lambda t: (820 - 330 * exp(-t / 0.06) - 210 * t ** 3) * (1 + 0.02 * sin(tau * 7 * t)))
    pitch = times(contour, wander(seconds, 60, 0.975, 1.025, chance))
    cords = times(oscillate(pitch, [1 / order for order in range(1, 9)]), wander(seconds, 150, 0.5, 1, chance))
    throat = mix((1, cords), (0.25, noise(seconds, chance)))
    voice = mix(*((level, band_pass(frequency, 3)(throat)) for frequency, level in _FORMANTS))
    return faded(overdriven(voice, 1.8), 0.04, 0.35)
