"""The fox and its enemies. All face right, with their feet in the middle of the frame's bottom edge."""

from .picture import Picture, sheet

HEAD = Picture.typed("""
    .dd.....dd.
    .Oco...ocO.
    .Occo.occO.
    .ooooooooo.
    Ooookoookoo
    Ooookoookoo
    wwcwwwdwwww
    .cwwwwwwww.
""")
BLINKING = Picture(11, 8).stamp(HEAD, 0, 0).stamp(Picture.typed("oo..oo kk..kk"), 4, 4)
DAZED = Picture(11, 8).stamp(HEAD, 0, 0).stamp(Picture.typed("ko...k ok.oko ko...k ...r.."), 3, 3)
BODY = Picture.typed("NUUuuuU .OoUwwo .Ooowwo .OoocwO")

TAIL_UP = Picture.typed("ww.... wwwo.. wwooo. .oooo. .Ooooo ..OOoo ....OO")
TAIL_LOW = Picture.typed("...... ...... wwwo.. wwooo. cwoooo .OOooo ...OOO")
TAIL_OUT = Picture.typed("....... ....... ..wooo. wwwoooo .ccOOOO ....... .......")

STAND = Picture.typed("...O..o... ...d..dd..")
STRIDE = Picture.typed(".dO....od. .d......d.")
PUSH = Picture.typed("..dO..o... ......dd..")
GATHER = Picture.typed("....Oo.... ....dd....")
REACH = Picture.typed("...O...odd ..dd......")
LEAP = Picture.typed("..OO...dd. .dd.......")
DROP = Picture.typed("..O....o.. ..d.....d.")


def fox(head: Picture, tail: Picture, legs: Picture, lift: int = 0, nod: int = 0, lean: int = 0) -> Picture:
    frame = Picture(24, 18)
    frame.stamp(tail, 9 - tail.width, 8 - lift)
    frame.stamp(legs, 7, 15 - lift)
    frame.stamp(BODY, 8, 11 - lift)
    frame.stamp(head, 7 + lean, 3 - lift + nod)
    return frame.outlined()


def fox_frames() -> list[Picture]:
    idle = [fox(HEAD, TAIL_UP, STAND), fox(HEAD, TAIL_LOW, STAND, nod=1), fox(BLINKING, TAIL_UP, STAND)]
    run = [
        fox(HEAD, TAIL_OUT, STRIDE, lift=1, lean=1),
        fox(HEAD, TAIL_LOW, PUSH, lean=1),
        fox(HEAD, TAIL_LOW, GATHER, nod=1, lean=1),
        fox(HEAD, TAIL_OUT, REACH, lean=1),
    ]
    return [*idle, *run, fox(HEAD, TAIL_OUT, LEAP, lift=1), fox(HEAD, TAIL_UP, DROP), fox(DAZED, TAIL_UP, STRIDE)]


BEETLE = Picture.typed("""
    ...rrrr....h.h
    .rrewrrrr..H.H
    rrewrrddrr.HH.
    rddrrrddrRHhhH
    rddrrrrrrRHwkH
    RrrrrddrRRHwkH
    .RRRRRRRRjjjj.
""")
BEETLE_LEGS = ("..j..j...j.. .j...j....j.", "..j..j...j.. ..j...j..j..", "..j..j...j.. ...jj...j...")

BEE = Picture.typed("""
    ...ydydyyy..
    ..yydydyyyy.
    .dyydydywkyy
    wdYydydywkyy
    ..YYdYdYyyy.
    ...YdYdYYY..
""")
BEE_WINGS = (".ww..w. wwswwsw .wsSws. ..SS.S.", "....... ....... wwsw.ww .wsSSs.")


def beetle(legs: str, lift: int) -> Picture:
    return Picture(16, 16).stamp(Picture.typed(legs), 1, 13).stamp(BEETLE, 1, 6 + lift).outlined()


def bee(wings: str) -> Picture:
    return Picture(16, 16).stamp(Picture.typed(wings), 3, 4).stamp(BEE, 2, 8).outlined()


def draw() -> dict[str, Picture]:
    return {
        "fox": sheet(fox_frames()),
        "beetle": sheet([beetle(legs, index % 2) for index, legs in enumerate(BEETLE_LEGS)]),
        "bee": sheet([bee(wings) for wings in BEE_WINGS]),
    }
