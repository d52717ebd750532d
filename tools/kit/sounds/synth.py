"""Mono signals as lists of samples, and what makes and shapes them. Times are seconds, and frequencies hertz."""

import io
import wave
from array import array
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import cos, exp, log, pi, sin, tanh, tau
from random import Random

RATE = 24000

Signal = list[float]
Filter = Callable[[Signal], Signal]


def count(seconds: float) -> int:
    return round(seconds * RATE)


def silence(seconds: float) -> Signal:
    return [0.0] * count(seconds)


def curve(seconds: float, value_at: Callable[[float], float]) -> Signal:
    return [value_at(i / RATE) for i in range(count(seconds))]


def noise(seconds: float, chance: Random) -> Signal:
    draw = chance.random
    return [2 * draw() - 1 for _ in range(count(seconds))]


def wander(seconds: float, turns: int, low: float, high: float, chance: Random) -> Signal:
    """Eases between random levels, and ends where it began."""
    levels = [chance.uniform(low, high) for _ in range(turns)]
    total = count(seconds)
    result: Signal = []
    for turn, level in enumerate(levels):
        length = (turn + 1) * total // turns - len(result)
        half_rise = (levels[(turn + 1) % turns] - level) / 2
        result += [level + half_rise * (1 - cos(pi * i / length)) for i in range(length)]
    return result


def oscillate(frequencies: Signal, harmonics: Iterable[float] = (1.0,), loops: bool = False) -> Signal:
    """A tone that follows a frequency for each sample. One that loops is tuned to a whole number of cycles."""
    cycles = sum(frequencies) / RATE
    step = tau / RATE * (round(cycles) / cycles if loops else 1)
    phases = [step * total for total in accumulate(frequencies)]
    audible = RATE / 2 / max(frequencies)
    result = [0.0] * len(phases)
    for order, level in enumerate(harmonics, 1):
        if level and order < audible:
            result = [sample + level * sin(order * phase) for sample, phase in zip(result, phases)]
    return result


def tone(seconds: float, frequency: float, harmonics: Iterable[float] = (1.0,)) -> Signal:
    return oscillate([frequency] * count(seconds), harmonics)


def glide(seconds: float, start: float, end: float, harmonics: Iterable[float] = (1.0,)) -> Signal:
    rate = log(end / start) / seconds
    return oscillate(curve(seconds, lambda t: start * exp(rate * t)), harmonics)


def struck(signal: Signal, decay: float, attack: float = 0.002) -> Signal:
    """Rises, falls by 1/e in each `decay`, and reaches nothing at its end."""
    fall = -1 / (decay * RATE)
    result = [sample * exp(i * fall) for i, sample in enumerate(signal)]
    return faded(result, attack, len(signal) / RATE / 5)


def faded(signal: Signal, attack: float, release: float) -> Signal:
    result = signal[:]
    rising, falling = count(attack), count(release)
    for i in range(rising):
        result[i] *= i / rising
    for i in range(falling):
        result[-1 - i] *= i / falling
    return result


def _biquad(signal: Signal, frequency: float, q: float, zeros: tuple[float, float, float]) -> Signal:
    angle = tau * frequency / RATE
    damping = sin(angle) / (2 * q)
    b0, b1, b2 = (zero / (1 + damping) for zero in zeros)
    a1, a2 = -2 * cos(angle) / (1 + damping), (1 - damping) / (1 + damping)
    first = second = 0.0
    result = []
    for sample in signal:
        out = b0 * sample + first
        first = b1 * sample - a1 * out + second
        second = b2 * sample - a2 * out
        result.append(out)
    return result


def low_pass(frequency: float, q: float = 0.7) -> Filter:
    side = (1 - cos(tau * frequency / RATE)) / 2
    return lambda signal: _biquad(signal, frequency, q, (side, 2 * side, side))


def high_pass(frequency: float, q: float = 0.7) -> Filter:
    side = (1 + cos(tau * frequency / RATE)) / 2
    return lambda signal: _biquad(signal, frequency, q, (side, -2 * side, side))


def band_pass(frequency: float, q: float = 1.0) -> Filter:
    side = sin(tau * frequency / RATE) / (2 * q)
    return lambda signal: _biquad(signal, frequency, q, (side, 0, -side))


def around(loop: Signal, *filters: Filter) -> Signal:
    """Filters a loop as though it had always been playing, so that it keeps no seam."""
    lead = min(len(loop), count(0.3))
    result = loop[-lead:] + loop
    for apply in filters:
        result = apply(result)
    return result[lead:]


def times(a: Signal, b: Signal) -> Signal:
    return [x * y for x, y in zip(a, b)]


def add(track: Signal, signal: Signal, at: float = 0, level: float = 1) -> None:
    """What runs past the track's end comes round to its start, as a loop needs."""
    start = count(at) % len(track)
    head, tail = signal[:len(track) - start], signal[len(track) - start:]
    end = start + len(head)
    track[start:end] = [old + level * new for old, new in zip(track[start:end], head)]
    if tail:
        add(track, tail, 0, level)


def mix(*parts: tuple[float, Signal]) -> Signal:
    """Each part is given with the peak that it is to have."""
    track = [0.0] * max(len(signal) for _, signal in parts)
    for level, signal in parts:
        add(track, signal, 0, level / peak(signal))
    return track


def sequence(*parts: tuple[float, Signal]) -> Signal:
    """Each part is given with the time at which it starts."""
    track = [0.0] * max(count(at) + len(signal) for at, signal in parts)
    for at, signal in parts:
        add(track, signal, at)
    return track


def peak(signal: Signal) -> float:
    return max(max(signal), -min(signal))


def overdriven(signal: Signal, drive: float) -> Signal:
    scale = drive / peak(signal)
    return [tanh(scale * sample) for sample in signal]


def encode(signal: Signal, loudest: float) -> bytes:
    """A WAV file whose peak is `loudest`."""
    scale = 32767 * loudest / peak(signal)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(array("h", [round(scale * sample) for sample in signal]).tobytes())
    return file.getvalue()
