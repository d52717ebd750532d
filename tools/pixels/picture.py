"""Pictures whose pixels are letters of the palette."""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence

from .palette import CLEAR, COLOURS, INK

NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Picture:
    def __init__(self, width: int, height: int, wraps: bool = False) -> None:
        """In one that `wraps`, what is drawn past one side comes in at the other."""
        self.width, self.height, self.wraps = width, height, wraps
        self.rows = [[CLEAR] * width for _ in range(height)]

    @staticmethod
    def typed(text: str) -> "Picture":
        """From rows of letters, with white space between them."""
        rows = text.split()
        return Picture.painted(len(rows[0]), len(rows), lambda x, y: rows[y][x])

    @staticmethod
    def painted(width: int, height: int, colour_at: Callable[[int, int], str], wraps: bool = False) -> "Picture":
        picture = Picture(width, height, wraps)
        picture.rows = [[colour_at(x, y) for x in range(width)] for y in range(height)]
        return picture

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def put(self, x: int, y: int, colour: str) -> None:
        x = x % self.width if self.wraps else x
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = colour

    def pixels(self) -> Iterator[tuple[int, int, str]]:
        """Those that are not clear."""
        for y, row in enumerate(self.rows):
            yield from ((x, y, colour) for x, colour in enumerate(row) if colour != CLEAR)

    def box(self, left: int, top: int, width: int, height: int, colour: str) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, colour)

    def oval(self, centre_x: float, centre_y: float, across: float, down: float, colour: str) -> None:
        """`across` and `down` are its radii."""
        for y in range(int(centre_y - down) - 1, int(centre_y + down) + 1):
            for x in range(int(centre_x - across) - 1, int(centre_x + across) + 1):
                if ((x + 0.5 - centre_x) / across) ** 2 + ((y + 0.5 - centre_y) / down) ** 2 <= 1:
                    self.put(x, y, colour)

    def disc(self, centre_x: float, centre_y: float, radius: float, colour: str) -> None:
        self.oval(centre_x, centre_y, radius, radius, colour)

    def stamp(self, other: "Picture", left: int, top: int) -> "Picture":
        for x, y, colour in other.pixels():
            self.put(left + x, top + y, colour)
        return self

    def outlined(self, colour: str = INK) -> "Picture":
        def colour_at(x: int, y: int) -> str:
            is_edge = self.at(x, y) == CLEAR and any(self.at(x + dx, y + dy) != CLEAR for dx, dy in NEIGHBOURS)
            return colour if is_edge else self.at(x, y)

        return Picture.painted(self.width, self.height, colour_at)

    def recoloured(self, old: str, new: str) -> "Picture":
        """Each letter of `old` becomes the one in its place in `new`."""
        changes = dict(zip(old, new))
        return Picture.painted(self.width, self.height, lambda x, y: changes.get(self.at(x, y), self.at(x, y)))

    def png(self) -> bytes:
        rgba = {letter: struct.pack(">I", colour << 8 | 255) for letter, colour in COLOURS.items()} | {CLEAR: bytes(4)}
        lines = b"".join(b"\0" + b"".join(rgba[letter] for letter in row) for row in self.rows)
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines, 9), b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def sheet(frames: Sequence[Picture], columns: int = 0) -> Picture:
    """Frames of one size, along each row; by default in a single one."""
    columns = columns or len(frames)
    width, height = frames[0].width, frames[0].height
    whole = Picture(width * columns, height * -(-len(frames) // columns))
    for index, frame in enumerate(frames):
        whole.stamp(frame, index % columns * width, index // columns * height)
    return whole


def standing(text: str, width: int = 16, height: int = 16) -> Picture:
    """A typed picture in the middle of a frame's bottom edge."""
    thing = Picture.typed(text)
    return Picture(width, height).stamp(thing, (width - thing.width) // 2, height - thing.height)
