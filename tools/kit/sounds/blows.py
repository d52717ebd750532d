"""Things that happen once: steps, knocks, shots and splashes."""

from random import Random

from .synth import (Filter, Signal, add, band_pass, glide, high_pass, low_pass, mix, noise, overdriven, sequence,
                    silence, struck, times, tone, wander)


def _burst(shape: Filter, decay: float, chance: Random, attack: float = 0.001) -> Signal:
    return struck(shape(noise(5 * decay + attack, chance)), decay, attack)


def _ring(frequencies: tuple[float, ...], decay: float, chance: Random) -> Signal:
    """The modes of a struck body. The higher ones are fainter, and die sooner."""
    return mix(*((1 / order, struck(tone(5 * decay, frequency * chance.uniform(0.93, 1.07)), decay / order ** 0.5))
                 for order, frequency in enumerate(frequencies, 1)))


def _thump(frequency: float, decay: float) -> Signal:
    return struck(glide(5 * decay, frequency, frequency / 2.5), decay)


def _grains(seconds: float, number: int, band: tuple[float, float], chance: Random) -> Signal:
    """Small ticks that thin out: grit, or debris."""
    track = silence(seconds + 0.03)
    for _ in range(number):
        late = chance.random() ** 2
        grain = _burst(band_pass(chance.uniform(*band), 3), 0.004, chance)
        add(track, grain, late * seconds, (1 - late) * chance.uniform(0.3, 1))
    return track


def _bubbles(seconds: float, number: int, chance: Random) -> Signal:
    track = silence(seconds + 0.07)
    for _ in range(number):
        late, frequency = chance.random(), chance.uniform(350, 1500)
        add(track, struck(glide(0.06, frequency, 1.6 * frequency), 0.016), late * seconds, 1 - 0.85 * late)
    return track


def _footfall(heel: Signal, chance: Random) -> Signal:
    """The heel, and then the sole."""
    sole = mix((0.35, low_pass(2500)(heel)))
    return sequence((0, mix((1, heel))), (chance.uniform(0.045, 0.07), sole))


def step_concrete(chance: Random) -> Signal:
    click = _burst(band_pass(chance.uniform(1300, 1900), 0.9), 0.011, chance)
    scuff = _burst(high_pass(3000), 0.025, chance, 0.006)
    return _footfall(mix((1, click), (0.7, _thump(chance.uniform(150, 190), 0.016)), (0.12, scuff)), chance)


def step_grass(chance: Random) -> Signal:
    swish = _burst(band_pass(chance.uniform(2400, 3400), 0.6), 0.045, chance, 0.025)
    return mix((0.6, swish), (0.35, _grains(0.16, 18, (3000, 7000), chance)), (0.7, _thump(110, 0.025)))


def step_gravel(chance: Random) -> Signal:
    return mix((1, _grains(0.2, 70, (900, 5000), chance)), (0.45, _thump(130, 0.02)))


def step_wood(chance: Random) -> Signal:
    return _footfall(mix((1, _ring((170, 340, 590), 0.03, chance)), (0.4, _burst(band_pass(1400), 0.007, chance))),
                     chance)


def step_metal(chance: Random) -> Signal:
    plate = _ring((260, 690, 1230, 2100, 3300), 0.06, chance)
    return _footfall(mix((1, plate), (0.6, _burst(band_pass(2500), 0.007, chance))), chance)


def step_water(chance: Random) -> Signal:
    return mix((1, _burst(band_pass(1900, 0.6), 0.06, chance, 0.02)), (0.5, _bubbles(0.22, 7, chance)))


def impact_thud(chance: Random) -> Signal:
    return mix((1, _thump(130, 0.05)), (0.7, _burst(low_pass(900), 0.03, chance)))


def impact_wood(chance: Random) -> Signal:
    return mix((1, _ring((190, 410, 730, 1150), 0.05, chance)), (0.7, _burst(band_pass(1100), 0.015, chance)))


def impact_metal(chance: Random) -> Signal:
    panel = _ring((150, 370, 610, 980, 1560, 2450), 0.11, chance)
    return mix((1, panel), (0.8, _thump(110, 0.05)), (0.7, _burst(band_pass(1800, 0.6), 0.03, chance)))


def crash(chance: Random) -> Signal:
    crumple = times(_burst(band_pass(900, 0.5), 0.16, chance), wander(0.8, 40, 0.1, 1, chance))
    body = overdriven(mix((1, impact_metal(chance)), (1, crumple), (0.9, _thump(80, 0.1))), 2.5)
    glass = silence(1.2)
    for _ in range(36):
        late = chance.random() ** 1.5
        add(glass, struck(tone(0.1, chance.uniform(3000, 9000)), 0.02), 0.04 + late, 1 - 0.9 * late)
    return mix((1, body), (0.25, glass))


def door(chance: Random) -> Signal:
    latch = mix((0.3, _burst(band_pass(2600, 3), 0.008, chance)))
    slam = mix((1, _thump(105, 0.045)), (0.6, _burst(low_pass(700), 0.035, chance)), (0.3, latch))
    return sequence((0, latch), (0.04, latch), (0.22, slam))


def _shot(body: float, decay: float, chance: Random) -> Signal:
    blast = mix((1, _burst(high_pass(1500), decay / 4, chance, 0.0003)),
                (1, _burst(low_pass(10 * body), decay, chance, 0.0003)), (0.9, _thump(body, decay)))
    return mix((1, overdriven(blast, 3)), (0.13, _burst(band_pass(600, 0.5), 4 * decay, chance, 0.03)))


def pistol(chance: Random) -> Signal:
    return _shot(210, 0.03, chance)


def machine_gun(chance: Random) -> Signal:
    """One round."""
    return _shot(160, 0.02, chance)


def shotgun(chance: Random) -> Signal:
    pump = mix((0.2, _grains(0.05, 8, (1200, 3500), chance)))
    return sequence((0, _shot(110, 0.06, chance)), (0.5, pump), (0.66, pump))


def rocket(chance: Random) -> Signal:
    return mix((0.8, _shot(90, 0.05, chance)), (1, _burst(band_pass(1300, 0.7), 0.28, chance, 0.05)))


def _click(frequency: float, chance: Random) -> Signal:
    return mix((1, _burst(band_pass(frequency, 2), 0.008, chance)), (0.4, _ring((frequency,), 0.015, chance)))


def dry_fire(chance: Random) -> Signal:
    return _click(2800, chance)


def reload(chance: Random) -> Signal:
    return sequence((0, _click(1900, chance)), (0.09, _click(1100, chance)), (0.42, _click(900, chance)),
                    (0.56, _click(2300, chance)), (0.64, _click(1500, chance)))


def ricochet(chance: Random) -> Signal:
    return mix((1, _burst(band_pass(2400), 0.012, chance)), (0.2, struck(glide(0.25, 3400, 1500), 0.05)))


def swing(chance: Random) -> Signal:
    return _burst(band_pass(700, 0.8), 0.04, chance, 0.09)


def canopy(chance: Random) -> Signal:
    flutter = times(_burst(band_pass(900, 0.5), 0.15, chance, 0.15), wander(0.9, 30, 0.2, 1, chance))
    return sequence((0, flutter), (0.4, _thump(90, 0.07)))


def explosion(chance: Random) -> Signal:
    roar = times(_burst(low_pass(220), 0.55, chance, 0.005), wander(2.75, 30, 0.5, 1, chance))
    blast = mix((1, roar), (0.8, _thump(75, 0.22)), (0.7, _burst(low_pass(2500), 0.09, chance)))
    return mix((1, overdriven(blast, 2.5)), (0.1, _grains(1.8, 70, (600, 4000), chance)))


def splash(chance: Random) -> Signal:
    return mix((1, _burst(band_pass(2200, 0.5), 0.17, chance, 0.02)), (0.6, _thump(170, 0.05)),
               (0.35, _bubbles(0.8, 36, chance)))


def thunder(chance: Random) -> Signal:
    roll = times(struck(low_pass(140)(noise(6, chance)), 2, 0.15), wander(6, 22, 0.25, 1, chance))
    tear = times(_burst(low_pass(1100), 0.4, chance, 0.03), wander(2.03, 45, 0.1, 1, chance))
    return overdriven(mix((1, roll), (0.55, tear)), 1.5)
