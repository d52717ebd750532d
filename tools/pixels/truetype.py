"""Writes pixel glyphs as a TrueType font, in which an em is ten pixels. Small letters show as capitals."""

import struct

from .picture import Picture

PIXEL = 100
EM, ASCENT, DESCENT = 10 * PIXEL, 9 * PIXEL, -2 * PIXEL
FIRST_CODE, LAST_CODE = 32, 126


def outline(glyph: Picture) -> bytes:
    """One clockwise square for each pixel."""
    points = []
    for x, y, _ in glyph.pixels():
        top = glyph.height - y
        points += [(x, top - 1), (x, top), (x + 1, top), (x + 1, top - 1)]
    if not points:
        return b""
    squares = len(points) // 4
    data = struct.pack(">5h", squares, 0, 0, glyph.width * PIXEL, glyph.height * PIXEL)
    data += struct.pack(f">{squares + 1}H", *range(3, len(points), 4), 0) + b"\1" * len(points)
    for axis in (0, 1):
        steps = [(point[axis] - last[axis]) * PIXEL for last, point in zip([(0, 0), *points], points)]
        data += struct.pack(f">{len(steps)}h", *steps)
    return padded(data)


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def checksum(data: bytes) -> int:
    return int(sum(struct.unpack(f">{len(padded(data)) // 4}I", padded(data)))) % 2**32


def character_map(characters: list[str]) -> bytes:
    capitals = [chr(code).upper() for code in range(FIRST_CODE, LAST_CODE + 1)]
    numbers = [characters.index(capital) + 1 if capital in characters else 0 for capital in capitals]
    table = struct.pack(f">5H{len(numbers)}H", 6, 10 + 2 * len(numbers), 0, FIRST_CODE, len(numbers), *numbers)
    return struct.pack(">4HI", 0, 1, 3, 1, 12) + table


def names(family: str) -> bytes:
    text = family.encode("utf-16-be")
    return struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(text), 0) + text


def tables(family: str, glyphs: dict[str, Picture]) -> dict[bytes, bytes]:
    shapes = [Picture(3, 1), *glyphs.values()]  # The first stands for a missing character.
    outlines = [outline(shape) for shape in shapes]
    starts = [sum(map(len, outlines[:count])) for count in range(len(outlines) + 1)]
    widest = max(shape.width for shape in shapes) * PIXEL
    squares = max(len(list(shape.pixels())) for shape in shapes)
    return {
        b"cmap": character_map(list(glyphs)),
        b"glyf": b"".join(outlines),
        b"head": struct.pack(">4I2H16x4h2H3h", 1 << 16, 1 << 16, 0, 0x5F0F3CF5, 1, EM, 0, 0, widest, ASCENT, 0, 8, 2, 1,
                             0),
        b"hhea": struct.pack(">I3hH6h10xH", 1 << 16, ASCENT, DESCENT, 0, widest + PIXEL, 0, 0, widest, 1, 0, 0,
                             len(shapes)),
        b"hmtx": b"".join(struct.pack(">Hh", (shape.width + 1) * PIXEL, 0) for shape in shapes),
        b"loca": struct.pack(f">{len(starts)}I", *starts),
        b"maxp": struct.pack(">I3H4xH16x", 1 << 16, len(shapes), 4 * squares, squares, 2),
        b"name": names(family),
    }


def build(family: str, glyphs: dict[str, Picture]) -> bytes:
    parts = tables(family, glyphs)
    directory = struct.pack(">I4H", 1 << 16, len(parts), 128, 3, 0)  # The search hints are those for eight tables.
    body = b""
    for tag, data in parts.items():
        directory += tag + struct.pack(">3I", checksum(data), 12 + 16 * len(parts) + len(body), len(data))
        body += padded(data)
    return directory + body
