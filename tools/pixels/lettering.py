"""Capitals, digits and signs, seven pixels tall."""

from .picture import Picture

HEIGHT = 7

# Each strip is its characters, and then their pixels side by side.
STRIPS = {
    "ABCDEFGHIJKLM": """
        .###. ####. .###. ####. ##### ##### .###. #...# ### ..### #...# #.... #...#
        #...# #...# #...# #...# #.... #.... #...# #...# .#. ...#. #..#. #.... ##.##
        #...# #...# #.... #...# #.... #.... #.... #...# .#. ...#. #.#.. #.... #.#.#
        ##### ####. #.... #...# ####. ####. #.### ##### .#. ...#. ##... #.... #.#.#
        #...# #...# #.... #...# #.... #.... #...# #...# .#. ...#. #.#.. #.... #...#
        #...# #...# #...# #...# #.... #.... #...# #...# .#. #..#. #..#. #.... #...#
        #...# ####. .###. ####. ##### #.... .###. #...# ### .##.. #...# ##### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
        ##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
        #.#.# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
        #..## #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
        #...# #...# #.... #.#.# #.#.. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#...
        #...# #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
        #...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
    """,
    "0123456789": """
        .###. ..#.. .###. ####. #..#. ##### .###. ##### .###. .###.
        #...# .##.. #...# ....# #..#. #.... #.... ....# #...# #...#
        #...# ..#.. ....# ....# #..#. ####. #.... ...#. #...# #...#
        #...# ..#.. ..##. .###. ##### ....# ####. ..#.. .###. .####
        #...# ..#.. .#... ....# ...#. ....# #...# ..#.. #...# ....#
        #...# ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ....#
        .###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .###.
    """,
    " .,:!?'-+/%()": """
        .. . .. . # .###. # ... ..... ..# ##..# .# #.
        .. . .. . # #...# # ... ..#.. ..# ##..# #. .#
        .. . .. # # ....# . ... ..#.. .#. ...#. #. .#
        .. . .. . # ..##. . ### ##### .#. ..#.. #. .#
        .. . .. . # ..#.. . ... ..#.. .#. .#... #. .#
        .. . .# # . ..... . ... ..#.. #.. #..## #. .#
        .. # #. . # ..#.. . ... ..... #.. #..## .# #.
    """,
}


def glyphs() -> dict[str, Picture]:
    found = {}
    for characters, strip in STRIPS.items():
        pieces = strip.split()
        for index, character in enumerate(characters):
            found[character] = Picture.typed(" ".join(pieces[index::len(characters)]))
    return found


def logo(word: str) -> Picture:
    """Fat letters that bob up and down, and shade from gold to orange."""
    scale, weight, advance = 3, 5, 22
    shades = "wyyyyyyyYyYYYYoYoooooOO"
    shapes = glyphs()
    face = Picture(len(word) * advance + 4, HEIGHT * scale + 14)
    for index, character in enumerate(word):
        left, top = 4 + index * advance, 3 + 2 * (index % 2)
        for x, y, _ in shapes[character].pixels():
            for down in range(y * scale, y * scale + weight):
                face.box(left + x * scale, top + down, weight, 1, shades[down])
    whole = Picture(face.width, face.height)
    for drop in (3, 2, 1):
        whole.stamp(face.recoloured(shades, "R" * len(shades)), 0, drop)
    return whole.stamp(face, 0, 0).outlined().outlined("w")
