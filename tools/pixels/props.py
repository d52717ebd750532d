"""Things that are entities and do not live: flags, lanterns, lifts and effects."""

import math

from .picture import Picture, sheet

HEART = ".rr.rr. rwrrrrr rrrrrrR .rrrrR. ..rrR.. ...R..."
LANTERN = "...jj... ..jHHj.. .jHHHHj. .jYyyYj. .jywwyj. .jywwyj. .jYyyYj. .jjjjjj."


def coin(turn: int) -> Picture:
    """One of four steps of a half turn."""
    across = (5, 3.6, 1.4, 3.6)[turn]
    frame = Picture(16, 16)
    frame.oval(8, 8, across, 5, "Y")
    frame.oval(7.6, 7.6, across - 0.7, 4.3, "y")
    if across > 2:
        frame.box(8 - (turn == 3), 6, 1, 5, "Y")
        frame.box(9 - round(across) + 1, 5, 1, 2, "w")
    return frame.outlined("n")


def flag(phase: float) -> Picture:
    frame = Picture(48, 48)
    for x in range(18):
        wave = round(math.sin(x / 2.6 - phase) * min(x / 5, 1.4))
        is_shaded = math.cos(x / 2.6 - phase) > 0.4
        for y in range(12):
            is_white = (x // 3 + y // 3) % 2 == 0
            frame.put(25 + x, 8 + y + wave, "rwRc"[is_white + 2 * is_shaded])
    frame.box(23, 6, 1, 40, "w")
    frame.box(24, 6, 1, 40, "h")
    frame.stamp(Picture.typed(".yy. ywyY yyYY .YY."), 22, 2)
    frame.stamp(Picture.typed("..hhhH.. .hHHHHj. hHHHHHHj"), 20, 45)
    return frame.outlined()


def lantern(glass: str) -> Picture:
    frame = Picture(16, 32)
    frame.box(7, 16, 1, 16, "b")
    frame.box(8, 16, 1, 16, "B")
    frame.box(5, 30, 6, 2, "H")
    return frame.stamp(Picture.typed(LANTERN).recoloured("Yyw", glass), 4, 8).outlined()


def lift() -> Picture:
    frame = Picture(48, 12)
    for y, colour in enumerate("cbbBn"):
        frame.box(1, 1 + y, 46, 1, colour)
    for x in (1, 21, 41):
        frame.stamp(Picture.typed("wyyyyY yYYYYO yYwOYO yYYYYO YOOOOO"), x, 1)
    for x in (9, 33):
        frame.stamp(Picture.typed("jHHHHj .sSuU. ..Su.."), x, 6)
    return frame.outlined()


def puff(step: int) -> Picture:
    frame = Picture(16, 16)
    for side in (-1, 1):
        frame.disc(8 + side * (3 + step * 1.2), 13.5 - step * 0.6, 2.6 - step * 0.55, "w" if step < 3 else "c")
    return frame


def sparkle(step: int) -> Picture:
    frame = Picture(16, 16)
    for ray in range(8):
        for reach in range(1 + 2 * step, min(4 + 2 * step, 8) - ray % 2):
            angle = ray * math.pi / 4
            frame.put(round(8 + reach * math.cos(angle)), round(8 + reach * math.sin(angle)), "wy"[ray % 2])
    return frame


def draw() -> dict[str, Picture]:
    heart = Picture(9, 8).stamp(Picture.typed(HEART), 1, 1).outlined()
    return {
        "flag": sheet([flag(step * math.pi / 2) for step in range(4)]),
        "lantern": sheet([lantern(glass) for glass in ("dVV", "Yyw", "oYy")]),
        "lift": lift(),
        "effects": sheet([effect(step) for effect in (puff, sparkle) for step in range(4)]),
        "heart": heart,
        "coin": Picture(12, 12).stamp(coin(0), -2, -2),
    }
