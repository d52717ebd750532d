"""The layers behind a level. Each joins up with itself side by side."""

import math
import random
from collections.abc import Sequence

from .palette import CLEAR
from .picture import Picture

WIDTH, HEIGHT = 320, 216
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


def dithers(x: int, y: int, share: float) -> bool:
    return (BAYER[y % 4][x % 4] + 0.5) / 16 < share


def sky(colours: str, edges: Sequence[int]) -> Picture:
    """Bands of colour, each of which fades into the next above its edge."""
    def colour_at(x: int, y: int) -> str:
        return colours[sum(dithers(x, y, (y - edge) / 12 + 1) for edge in edges)]

    return Picture.painted(WIDTH, HEIGHT, colour_at)


def day_sky() -> Picture:
    picture = sky("uSs", (44, 104))
    picture.disc(262, 34, 17, "s")
    picture.disc(262, 34, 13, "w")
    return picture


def dusk_sky() -> Picture:
    picture = sky("dVvqPpe", (18, 40, 60, 78, 98, 120))
    chance = random.Random(3)
    for star in range(46):
        x, y = chance.randrange(WIDTH), int(62 * chance.random() ** 1.5)
        if star % 9 == 0:
            picture.stamp(Picture.typed(".H. HwH .H."), x, y)
        else:
            picture.put(x, y, "hcH"[star % 3])
    picture.disc(214, 92, 27, "e")
    picture.disc(214, 92, 24, "c")
    picture.disc(214, 92, 20, "w")
    return picture


def clouds(light: str, shade: str, flatness: float) -> Picture:
    picture = Picture(WIDTH + 160, HEIGHT, wraps=True)
    chance = random.Random(5)
    for left, base, puffs in ((14, 50, 5), (130, 28, 3), (196, 72, 6), (322, 42, 4), (410, 80, 3)):
        cloud = Picture(120, 26)
        radii = [4 + 7 * math.sin((puff + 0.5) / puffs * math.pi) + 3 * chance.random() for puff in range(puffs)]
        for colour, lift in ((shade, 0), (light, 3)):
            for puff, radius in enumerate(radii):
                cloud.oval(20 + puff * 11 - lift / 3, 24 - lift, radius * flatness - lift / 3,
                           radius / flatness - lift / 4, colour)
        picture.stamp(cloud, left, base - 26)
    return picture


def wave(x: float, *parts: tuple[int, float]) -> float:
    """Each part is how many times it fits across the layer, and its height."""
    return sum(height * math.sin(2 * math.pi * count * x / WIDTH + count * count) for count, height in parts)


def mountains(light: str, shade: str, snow: str, haze: str, base: int) -> Picture:
    picture = Picture(WIDTH, HEIGHT, wraps=True)
    for peak, height in ((112, 44), (226, 34), (290, 52), (52, 66), (164, 56)):
        top = base - height
        for y in range(top, HEIGHT):
            down = y - top
            ridge = peak + round(2.5 * math.sin(down / 3.1 + peak) + down * 0.18)
            left = peak - min(round(down * 1.1 + 1.5 * math.sin(down / 4 + peak)), 110)
            right = peak + min(round(down * 1.2 + 1.5 * math.sin(down / 5)), 110)
            for x in range(left, right + 1):
                is_snow = y < base - 42 + wave(x, (31, 2), (53, 1.5))
                colour = (snow if is_snow else light + shade)[x > ridge]
                picture.put(x, y, haze if dithers(x, y, (y - base + 8) / 24) else colour)
    return picture


def hills(rim: str, face: str, base: int) -> Picture:
    def colour_at(x: int, y: int) -> str:
        depth = y - base - wave(x, (2, 8), (3, 5), (7, 1.5))
        return CLEAR if depth < 0 else rim if dithers(x, y, (9 - depth) / 7) else face

    return Picture.painted(WIDTH, HEIGHT, colour_at, wraps=True)


def pine(picture: Picture, x: int, foot: int, height: int, colours: str) -> None:
    for down in range(height):
        half = round(down * 0.22 + down % 6 * 0.45)
        picture.box(x - half, foot - height + down, half, 1, colours[0])
        picture.box(x, foot - height + down, half + 1, 1, colours[1])


def wooded_hills() -> Picture:
    picture = hills("a", "t", 132)
    for x in (18, 27, 38, 120, 131, 204, 213, 224, 234, 290):
        pine(picture, x, 137 + round(wave(x, (2, 8), (3, 5))), 15 + x * 7 % 9, "tT")
    return picture


def forest() -> Picture:
    picture = Picture(WIDTH, HEIGHT, wraps=True)
    chance = random.Random(8)
    for x, top in ((40, 112), (74, 128), (196, 120), (282, 132)):
        picture.box(x - 2, top, 5, 70, "f")
        for dx, dy, radius in ((0, 0, 12), (-11, 9, 10), (11, 10, 10), (0, 14, 10)):
            picture.disc(x + dx, top + dy, radius, "f")
            picture.disc(x + dx - 1, top + dy - 2, radius - 1.5, "T")
            picture.oval(x + dx - 3, top + dy - radius / 2, radius / 2.5, radius / 4, "t")
    for colour, rim, base in (("T", "t", 166), ("f", "T", 180)):
        for x in range(0, WIDTH, 16):
            y, radius = base + chance.randrange(7), 10 + chance.randrange(4)
            picture.disc(x, y, radius, rim)
            picture.disc(x + 1, y + 1.5, radius, colour)
        picture.box(0, base + 6, WIDTH, HEIGHT, colour)
    return picture


def towers() -> Picture:
    picture = hills("v", "v", 150)
    for left, top, width in ((30, 100, 16), (46, 122, 26), (72, 110, 12), (176, 126, 20), (250, 106, 14)):
        picture.box(left, top, width, 70, "v")
        picture.box(left - 2, top, width + 4, 5, "v")
        for x in range(left - 2, left + width, 5):
            picture.box(x, top - 3, 3, 3, "v")
        picture.box(left + width // 2 - 1, top + 10, 2, 4, "e")
    return picture


def arches() -> Picture:
    picture = Picture(WIDTH, HEIGHT, wraps=True)
    for left, spans, top in ((8, 3, 138), (196, 2, 148)):
        picture.box(left, top, spans * 32 + 8, HEIGHT, "V")
        picture.box(left - 2, top, spans * 32 + 12, 3, "V")
        picture.box(left - 2, top, spans * 32 + 12, 1, "q")
        for x in range(left + 8, left + spans * 32, 32):
            picture.disc(x + 12, top + 20, 12, CLEAR)
            picture.box(x, top + 20, 24, HEIGHT, CLEAR)
            picture.box(x + 3 + x % 7, top + 8, 1, 6 + x % 5, "V")
    for x in (134, 150, 168, 292):
        pine(picture, x, 188, 40 + x % 17, "VV")
    return picture.stamp(hills("V", "d", 186), 0, 0)


def draw() -> dict[str, Picture]:
    return {
        "day_sky": day_sky(),
        "day_clouds": clouds("w", "s", 1),
        "day_far": mountains("m", "M", "ws", "m", 128),
        "day_middle": wooded_hills(),
        "day_near": forest(),
        "dusk_sky": dusk_sky(),
        "dusk_clouds": clouds("P", "p", 1.7),
        "dusk_far": mountains("P", "q", "pq", "P", 146),
        "dusk_middle": towers(),
        "dusk_near": arches(),
    }
