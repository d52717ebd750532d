"""Writes just enough of DFF, TXD, COL, IMG and binary IPL for a made-up map. Z is up."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Point = tuple[float, float, float]
Color = tuple[int, int, int]

VERSION = 0x1803FFFF
SECTOR = 2048
WRAPPED = 0x1106
BOX_FACES = [(4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
FACE_LIGHT = [1.0, 0.9, 0.6, 0.7, 0.8]
TEXTURE_SIZE = 32
METRES_PER_REPEAT = 4


@dataclass
class Box:
    """It has no underside. Its colours are its baked light."""

    low: Point
    high: Point
    texture: str
    day: Color = (255, 255, 255)
    night: Color = (44, 48, 70)

    def corner(self, number: int) -> Point:
        x, y, z = ((self.high if number >> axis & 1 else self.low)[axis] for axis in range(3))
        return x, y, z


@dataclass
class Instance:
    id: int
    position: Point
    rotation: tuple[float, float, float, float] = (0, 0, 0, 1)
    lod: int = -1
    interior: int = 0


def chunk(kind: int, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return struct.pack("<III", kind, len(body), VERSION) + body


def fields(layout: str, *values: float | bytes) -> bytes:
    return chunk(1, struct.pack("<" + layout, *values))


def material(texture: str) -> bytes:
    name = chunk(2, texture.encode().ljust(32, b"\0"))
    sampler = chunk(6, fields("I", WRAPPED), name, chunk(2, bytes(4)), chunk(3))
    return chunk(7, fields("I4BII3f", 0, 255, 255, 255, 255, 0, 1, 1, 0, 1), sampler, chunk(3))


def geometry(boxes: Sequence[Box]) -> bytes:
    day, night, uvs, triangles, positions = (bytearray() for _ in range(5))
    count = 0
    for number, box in enumerate(boxes):
        for side, face in enumerate(BOX_FACES):
            for x, y, z in map(box.corner, face):
                u, v = (x, y) if side == 0 else (x if side < 3 else y, -z)
                day += bytes([*(int(channel * FACE_LIGHT[side]) for channel in box.day), 255])
                night += bytes([*box.night, 255])
                uvs += struct.pack("<2f", u / METRES_PER_REPEAT, v / METRES_PER_REPEAT)
                positions += struct.pack("<3f", x, y, z)
            triangles += struct.pack("<8H", count + 1, count, number, count + 2, count + 2, count, number, count + 3)
            count += 4
    prelit_and_textured = 0x1000E
    header = struct.pack("<4I", prelit_and_textured, count // 2, count, 1)
    morph = struct.pack("<4f2I", 0, 0, 0, 100, 1, 0)
    materials = chunk(8, fields(f"I{len(boxes)}i", len(boxes), *[-1] * len(boxes)),
                      *(material(box.texture) for box in boxes))
    night_colors = chunk(0x253F2F9, struct.pack("<I", 1), bytes(night))
    return chunk(0x0F, chunk(1, header + day + uvs + triangles + morph + positions), materials, chunk(3, night_colors))


def dff(boxes: Sequence[Box]) -> bytes:
    frames = chunk(0x0E, fields("I12fiI", 1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, -1, 0), chunk(3))
    atomic = chunk(0x14, fields("4I", 0, 0, 5, 0), chunk(3))
    return chunk(0x10, fields("3I", 1, 0, 0), frames, chunk(0x1A, fields("I", 1), geometry(boxes)), atomic, chunk(3))


def txd(painters: dict[str, Callable[[int, int], tuple[int, int, int, int]]]) -> bytes:
    textures = []
    for name, paint in painters.items():
        pixels = (paint(x, y) for y in range(TEXTURE_SIZE) for x in range(TEXTURE_SIZE))
        level = b"".join(bytes([b, g, r, a]) for r, g, b, a in pixels)
        header = struct.pack("<II32s32sIIHH4BI", 9, WRAPPED, name.encode(), b"", 0x500, 21, TEXTURE_SIZE, TEXTURE_SIZE,
                             32, 1, 4, 1, len(level))
        textures.append(chunk(0x15, chunk(1, header, level), chunk(3)))
    return chunk(0x16, fields("HH", len(textures), 2), *textures, chunk(3))


def col(name: str, boxes: Sequence[Box]) -> bytes:
    body = struct.pack("<22sH10f", name.encode(), 0, 100, 0, 0, 0, -50, -50, -50, 50, 50, 50)
    body += struct.pack("<3I", 0, 0, len(boxes))
    body += b"".join(struct.pack("<6fI", *box.low, *box.high, 0) for box in boxes) + struct.pack("<2I", 0, 0)
    return b"COLL" + struct.pack("<I", len(body)) + body


def binary_ipl(instances: Sequence[Instance], cars: Sequence[tuple[Point, float]]) -> bytes:
    start = 76
    rows = b"".join(struct.pack("<7f3i", *row.position, *row.rotation, row.id, row.interior, row.lod)
                    for row in instances)
    header = struct.pack("<6i", len(instances), 0, 0, 0, len(cars), 0)
    header += struct.pack("<12i", start, *[0] * 7, start + len(rows), 0, 0, 0)
    return b"bnry" + header + rows + b"".join(struct.pack("<4f8i", *at, angle, -1, *[0] * 7) for at, angle in cars)


def padded(contents: bytes) -> bytes:
    return contents + bytes(-len(contents) % SECTOR)


def img(entries: dict[str, bytes]) -> bytes:
    directory = bytearray(b"VER2" + struct.pack("<I", len(entries)))
    sector = len(padded(bytes(8 + 32 * len(entries)))) // SECTOR
    for name, contents in entries.items():
        size = len(padded(contents)) // SECTOR
        directory += struct.pack("<II24s", sector, size, name.encode())
        sector += size
    return padded(bytes(directory)) + b"".join(map(padded, entries.values()))
