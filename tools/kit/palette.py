"""The kit's colours and materials. Colours are sRGB as 0xRRGGBB, and agree with src/city/palette.h."""

from __future__ import annotations

from dataclasses import dataclass

from .space import ONE, Vec


def linear(rgb: int) -> Vec:
    channels = [(rgb >> shift & 255) / 255 for shift in (16, 8, 0)]
    return Vec(*(value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels))


@dataclass(frozen=True)
class Ink:
    """What a face is coloured with: a linear vertex colour, which multiplies a material's."""

    color: Vec = ONE
    material: str = "Body"

    def shade(self, factor: float) -> Ink:
        return Ink(self.color * factor, self.material)


def ink(rgb: int) -> Ink:
    return Ink(linear(rgb))


@dataclass(frozen=True)
class Material:
    color: int = 0xffffff
    roughness: float = 0.8
    emissive: int = 0
    alpha: float = 1.0


MATERIALS = {
    "Body": Material(),
    "Top": Material(roughness=0.9),
    "Trousers": Material(roughness=0.9),
    "Paint": Material(roughness=0.35),
    "Glass": Material(0x1e3a54, 0.1, alpha=0.55),
    "HeadLamp": Material(0xe4ecf0, 0.2, 0xfff2d0),
    "BrakeLamp": Material(0xa81c20, 0.2, 0xff2014),
    "ReverseLamp": Material(0xcfd4d8, 0.2, 0xffffff),
    "SirenRed": Material(0xc02428, 0.2, 0xff1818),
    "SirenBlue": Material(0x2450c8, 0.2, 0x2058ff),
    "Flame": Material(0x3060ff, 1, 0x58a8ff, 0.75),
    "Beam": Material(0x000000, 1, 0xd8e8ff, 0.06),
    "Lamp": Material(0xfff0cc, 0.3, 0xffd890),
    "Red": Material(0x5c1614, 0.3, 0xff2818),
    "Amber": Material(0x60420e, 0.3, 0xffa810),
    "Green": Material(0x124a2c, 0.3, 0x20ff78),
    "Leaves": Material(0x84bc58, 0.9),
}

TOP, TROUSERS, PAINT, GLASS, LEAVES = (Ink(material=name) for name in ("Top", "Trousers", "Paint", "Glass", "Leaves"))

WHITE = ink(0xf6f4ee)
CREAM = ink(0xf4ead6)
STEEL = ink(0xb4bcc2)
CHROME = ink(0xdde3e8)
SLATE = ink(0x6c7a8c)
GUNMETAL = ink(0x4a505a)
CHARCOAL = ink(0x33363e)
BLACK = ink(0x1c1d22)
RUBBER = ink(0x2a2b30)
IRON = ink(0x2f4548)
WOOD = ink(0xb9814f)
BARK = ink(0x7a5a42)
LEATHER = ink(0x6b432a)
OLIVE = ink(0x66724a)
RED = ink(0xd5453a)
ORANGE = ink(0xee8434)
GOLD = ink(0xf0b83c)
GREEN = ink(0x4fa85a)
TEAL = ink(0x2f8f88)
BLUE = ink(0x3f78c0)
NAVY = ink(0x263556)
PURPLE = ink(0x8654b8)
