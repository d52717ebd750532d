"""Notes: the tune, the jingles of a 2D game and the clicks of a menu."""

from functools import cache
from random import Random

from .synth import (Signal, add, band_pass, faded, glide, high_pass, low_pass, mix, noise, sequence, silence, struck,
                    tone)

HOLLOW = (1, 0, 0.3, 0, 0.14, 0, 0.06)
REEDY = (1, 0.5, 0.3, 0.18, 0.1, 0.05)
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}

EIGHTH = 0.25

# Bars of eight eighths; a dash lets the note before ring on.
MELODY = """E5 - G5 E5 C5 - D5 E5   D5 - B4 G4 D5 - - -     C5 - E5 C5 A4 - B4 C5   A4 - C5 F5 E5 - D5 -
            E5 - G5 E5 C6 - B5 A5   G5 - E5 B4 G5 - - -     A5 - F5 C5 D5 E5 F5 -   G5 - D5 - B4 C5 D5 -"""
CHORDS = ("C3 G3 C4 E4", "G2 G3 B3 D4", "A2 A3 C4 E4", "F2 A3 C4 F4",
          "C3 G3 C4 E4", "E3 G3 B3 E4", "F2 A3 C4 F4", "G2 G3 B3 D4")


def pitch(note: str) -> float:
    semitones = SEMITONES[note[0]] - ("b" in note) + 12 * int(note[-1]) - 57
    return 440 * float(2 ** (semitones / 12))


@cache
def mallet(note: str, seconds: float = 0.7) -> Signal:
    body = struck(tone(seconds, pitch(note), (1, 0.2)), seconds / 3, 0.004)
    return mix((1, body), (0.2, struck(tone(0.12, 4 * pitch(note)), 0.03)))


@cache
def pluck(note: str) -> Signal:
    return struck(tone(0.4, pitch(note), (1, 0.35, 0.15)), 0.13, 0.005)


@cache
def bass(note: str) -> Signal:
    return struck(tone(0.45, pitch(note), (1, 0.45, 0.15)), 0.3, 0.008)


def _add_bar(track: Signal, start: float, chord: str, chance: Random) -> None:
    root, *upper = chord.split()
    for eighth in (0, 3, 4, 6):
        add(track, bass(root), start + eighth * EIGHTH, 0.5 if eighth % 4 == 0 else 0.3)
    for eighth, index in enumerate((0, 1, 2, 1, 0, 1, 2, 1)):
        add(track, pluck(upper[index]), start + eighth * EIGHTH, 0.2)
        shaker = struck(high_pass(6000)(noise(0.06, chance)), 0.015, 0.004)
        add(track, shaker, start + eighth * EIGHTH, 0.16 if eighth % 2 else 0.07)
    for eighth in (0, 4):
        add(track, struck(glide(0.14, 120, 45), 0.05), start + eighth * EIGHTH, 0.4)
        add(track, struck(band_pass(2000)(noise(0.12, chance)), 0.03), start + (eighth + 2) * EIGHTH, 0.35)


def tune(chance: Random) -> Signal:
    track = silence(8 * EIGHTH * len(CHORDS))
    for bar, chord in enumerate(CHORDS):
        _add_bar(track, 8 * EIGHTH * bar, chord, chance)
    for eighth, note in enumerate(MELODY.split()):
        if note != "-":
            add(track, mallet(note), eighth * EIGHTH, 0.6)
            add(track, mallet(note), (eighth + 1.5) * EIGHTH, 0.1)  # An echo.
    return track


def _chime(notes: str, step: float, ring: float) -> Signal:
    return sequence(*((i * step, mallet(note, ring)) for i, note in enumerate(notes.split())))


def ui_move(_: Random) -> Signal:
    return mallet("A5", 0.07)


def ui_accept(_: Random) -> Signal:
    return _chime("G5 D6", 0.06, 0.18)


def ui_back(_: Random) -> Signal:
    return _chime("E5 A4", 0.06, 0.16)


def coin(_: Random) -> Signal:
    return sequence((0, faded(tone(0.065, pitch("C6"), HOLLOW), 0.002, 0.01)),
                    (0.06, struck(tone(0.4, pitch("G6"), HOLLOW), 0.1)))


def jump(_: Random) -> Signal:
    return struck(glide(0.2, 260, 760, HOLLOW), 0.14, 0.005)


def stomp(chance: Random) -> Signal:
    squash = struck(low_pass(1800)(noise(0.1, chance)), 0.025)
    return mix((1, struck(glide(0.18, 420, 70, HOLLOW), 0.07)), (0.5, squash))


def hurt(chance: Random) -> Signal:
    cry = sequence((0, struck(glide(0.12, 520, 330, REEDY), 0.1)), (0.1, struck(glide(0.25, 380, 130, REEDY), 0.12)))
    return mix((1, cry), (0.5, struck(band_pass(1200)(noise(0.12, chance)), 0.04)))


def win(_: Random) -> Signal:
    return sequence((0, _chime("C5 E5 G5 C6 G5", 0.11, 0.4)), (0.6, _chime("C4 G4 E5 C6", 0.012, 1.2)))


def lose(_: Random) -> Signal:
    notes = [(0.24 * i, struck(tone(0.26, pitch(note), REEDY), 0.25, 0.015))
             for i, note in enumerate(("G4", "Eb4", "D4"))]
    return sequence(*notes, (0.72, struck(glide(0.8, pitch("C4"), pitch("B3"), REEDY), 0.4, 0.015)))
