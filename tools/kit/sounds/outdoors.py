"""What is heard all around. All of these loop."""

from random import Random

from .synth import (Signal, add, around, band_pass, faded, glide, high_pass, low_pass, mix, noise, silence, struck,
                    times, tone, wander)


def rain(chance: Random) -> Signal:
    seconds = 4
    kinds = [struck(band_pass(chance.uniform(1200, 6000), 4)(noise(0.02, chance)), 0.003, 0.0004) for _ in range(24)]
    drops = silence(seconds)
    for _ in range(1400):
        add(drops, chance.choice(kinds), chance.uniform(0, seconds), chance.random() ** 3)
    hiss = noise(seconds, chance)
    return mix((0.7, around(hiss, band_pass(3200, 0.4))), (0.3, around(hiss, band_pass(400, 0.6))), (0.8, drops))


def _distant_traffic(seconds: float, chance: Random) -> Signal:
    hum = around(noise(seconds, chance), band_pass(95, 0.9), low_pass(300))
    tyres = around(noise(seconds, chance), band_pass(520, 0.8), low_pass(1200))
    return mix((1, hum), (0.7, times(tyres, wander(seconds, 5, 0.2, 1, chance))))


def _add_song(track: Signal, start: float, chance: Random) -> None:
    pitch, bend = chance.uniform(2600, 4300), chance.choice((0.7, 0.8, 1.3))
    length, level = chance.uniform(0.05, 0.11), chance.uniform(0.3, 1)
    for i in range(chance.randint(2, 5)):
        own = pitch * chance.uniform(0.94, 1.06)
        add(track, faded(glide(length, own, own * bend), length / 3, length / 2), start + 1.6 * length * i, level)


def city_day(chance: Random) -> Signal:
    seconds = 13
    birds = silence(seconds)
    for start in (0.6, 2.9, 4.1, 7.7, 10.4):
        _add_song(birds, start, chance)
    return mix((1, _distant_traffic(seconds, chance)), (0.3, birds))


def city_night(chance: Random) -> Signal:
    seconds = 7
    crickets = silence(seconds)
    for pitch, chirps, level in ((4300, 13, 1), (4750, 9, 0.55)):
        stroke = faded(tone(0.022, pitch), 0.008, 0.012)
        for chirp in range(chirps):
            start = seconds * (chirp + chance.uniform(0, 0.15)) / chirps
            for i in range(4):
                add(crickets, stroke, start + 0.032 * i, level)
    return mix((1, around(_distant_traffic(seconds, chance), low_pass(500), high_pass(40))), (0.16, crickets))
