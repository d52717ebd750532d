"""Two tilesets with one layout, so that every level can share a legend."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from .palette import CLEAR, INK
from .picture import Picture, sheet, standing
from .props import coin

SIZE = 16
TOP, RIGHT, BOTTOM, LEFT = 1, 2, 4, 8
TURF_DEPTHS = (5, 6, 6, 5, 4, 4, 5, 7, 7, 6, 4, 4, 5, 6, 5, 4)

EARTH = """
    BBBBBBBBBBBBBBBB BBbbBBBBBBBBBBBB BbbbbBBBBBBnBBBB BBnnBBBBBBBBBBBB BBBBBBBBBBBBBBBB BBBBBBBBbBBBBBBB
    BBBBBBBBBBBBBBBB BBBBBBBBBBBBBBnB BBBBnBBBBBBBBBBB BBBBBBBBBBbbbBBB BBBBBBBBBbbbbnBB BBBBBBBBBBnnnBBB
    BBbBBBBBBBBBBBBB BBBBBBBBBBBBBBBB BBBBBBnBBBBBBBBB BBBBBBBBBBBBBBBB
"""
BRICKS = """
    HHHHHHHHHHHdHHHH jjjjjjjjjjjdHjjj jjjjjjjjjjjdHjjj jjjjjVjjjjjdjjjj jjjjjjjjjjjdjjjj jjjjjjjjjjVdjjjj
    VVjVVVVVVVVdVVVV dddddddddddddddd HHHdHHHHHHHjHHHH jjjdHjjjjjjjjjjj jjjdjjjjjjjjjjjj jjjdjjjjjHjjjjjj
    jjjdjjjjjjjjjVjj jjVdjjjjjjjjjjjj VVVdVVVVVVVVVVjV dddddddddddddddd
"""
QUESTION = ".wwww. ww..ww ...www ..ww.. ...... ..ww.."
SIGN = """
    ............ .cccccccccc. .bbbbbbnbbb. .bbnnnnnnbb. .bbbbbbnbbb. .BBBBBBBBBB.
    .....nn..... .....bB..... .....bB..... .....bB.....
"""
FLOWERS = """
    ..w........... .wyw.......r.. ..w.......ryr. ..G...u....r.. ..Gg.uwu...G.. .gG...u..g.G.. ..G...G...gG..
"""
TUFT = "...l...... l..g...l.. g.lg..lg.l .ggG.lgG.g .GgG.gGGgG"
MUSHROOMS = "..PPPP...... .PwpPPP..... PppPPwPP.... qqqqqqqq.pP. ...ch...PwPP ...ch....ch. ...ch....ch."
CRYSTALS = """
    ............ .....s...... ....swu..... ....sSu..... ....sSu...s. .s..sSU..sU.
    .Su.SuU.sSU. .sSUSuU.SuU. ..SuSuUSuU.. ..uUuUNuUN..
"""


@dataclass(frozen=True)
class Theme:
    ground: str
    rim: str  # The ground's light and dark edges.
    turf: str  # From light to dark, and then its shadow.
    liquid: str  # From its foam down.
    plants: tuple[Picture, Picture, Picture]


def ground(theme: Theme, bare: int) -> Picture:
    filling = Picture.typed(theme.ground)

    def colour_at(x: int, y: int) -> str:
        left, right = x if bare & LEFT else SIZE, SIZE - 1 - x if bare & RIGHT else SIZE
        top, bottom = y if bare & TOP else SIZE, SIZE - 1 - y if bare & BOTTOM else SIZE
        side, end = min(left, right), min(top, bottom)
        depth = min(side, end, side + end - 2)  # The last rounds the corners.
        if depth <= 0:
            return INK if depth == 0 else CLEAR
        turf = TURF_DEPTHS[x]
        if top <= turf + 1:
            return theme.turf[0 if top == 1 or (top == 2 and x % 5 < 2) else 1 + (top >= turf - 1) + (top > turf)]
        if right <= 2 or bottom <= 2:
            return theme.rim[1]
        return theme.rim[0] if left == 1 else filling.at(x, y)

    return Picture.painted(SIZE, SIZE, colour_at)


def surface(theme: Theme, step: int) -> Picture:
    def colour_at(x: int, y: int) -> str:
        depth = y - round(4 + 1.2 * math.sin((x / SIZE + step / 4) * 2 * math.pi))
        if depth < 0:
            return CLEAR
        if depth in (5, 9) and (x - 4 * step + 2 * depth) % SIZE < 3:
            return theme.liquid[1]
        return theme.liquid[(depth > 0) + (depth > 2) + (y > 13 or (y > 11 and (x + y) % 2 == 0))]

    return Picture.painted(SIZE, SIZE, colour_at)


def plank() -> Picture:
    tile = Picture(SIZE, SIZE)
    for y, colour in enumerate("kcbbBk"):
        tile.box(0, y, SIZE, 1, colour)
    tile.box(15, 1, 1, 4, "n")
    tile.box(0, 1, 1, 4, "B")
    tile.put(3, 3, "n")
    tile.put(12, 3, "n")
    return tile


def spikes() -> Picture:
    tile = Picture(SIZE, SIZE)
    for left in (0, 8):
        for y in range(3, SIZE):
            half = min(1 + (y - 3) // 4, 3)
            tile.box(left + 4 - half, y, half, 1, "w" if y < 11 else "h")
            tile.box(left + 4, y, half - (y < 5), 1, "h" if y < 9 else "H")
    return tile.outlined()


def block(colours: str, mark: str = ".") -> Picture:
    light, face, dark = list(colours)
    tile = Picture(SIZE, SIZE)
    tile.box(1, 1, 14, 14, dark)
    tile.box(1, 1, 13, 13, light)
    tile.box(2, 2, 12, 12, face)
    for x, y in ((3, 3), (12, 3), (3, 12), (12, 12)):
        tile.put(x, y, dark)
    tile.stamp(Picture.typed(mark).recoloured("w", dark), 5, 6)
    return tile.stamp(Picture.typed(mark), 5, 5).outlined()


def bush() -> Picture:
    tile = Picture(SIZE, SIZE)
    for x, y, radius in ((8, 10, 5), (4.5, 14, 3.6), (11.5, 14, 3.6)):
        tile.disc(x, y, radius, "G")
        tile.disc(x - 0.7, y - 1, radius - 1.2, "g")
        tile.box(int(x) - 2, int(y - radius) + 2, 2, 1, "l")
    return tile.outlined("F")


def tileset(theme: Theme) -> Picture:
    def steps(tile_at: Callable[[int], Picture], count: int) -> list[Picture]:
        return [tile_at(step) for step in range(count)]

    return sheet([
        *steps(lambda bare: ground(theme, bare), 16),
        *steps(coin, 4),
        *steps(lambda step: surface(theme, step), 4),
        Picture.painted(SIZE, SIZE, lambda x, y: theme.liquid[3]),
        plank(), spikes(), block("yYO", QUESTION), block("bBn"), standing(SIGN).outlined(),
        *theme.plants,
    ], columns=8)


def draw() -> dict[str, Picture]:
    meadow = Theme(EARTH, "bn", "lgGn", "wSUN", (standing(FLOWERS), standing(TUFT), bush()))
    plants = (standing(MUSHROOMS), standing(TUFT).recoloured("lgG", "atf"), standing(CRYSTALS).outlined())
    ruins = Theme(BRICKS, "Hd", "atfd", "wyoO", plants)
    return {"meadow_tiles": tileset(meadow), "ruins_tiles": tileset(ruins)}
