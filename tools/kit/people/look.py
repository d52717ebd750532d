"""What sets one person apart from another."""

from dataclasses import dataclass
from typing import Literal

from ..palette import WHITE, Ink

Hair = Literal["short", "quiff", "cropped", "afro", "bob", "long", "bun", "ponytail", "balding"]
Hat = Literal["cap", "beanie", "peaked_cap", "helmet", "bandana"]
Outfit = Literal["tee", "vest", "jumper", "hoodie", "jacket", "suit", "uniform", "fatigues"]
Legwear = Literal["trousers", "shorts", "skirt", "boots"]


@dataclass(frozen=True)
class Look:
    skin: Ink
    hair: Hair
    hair_ink: Ink
    outfit: Outfit
    top: int
    trousers: int
    legwear: Legwear = "trousers"
    shoes: Ink = WHITE
    accent: Ink = WHITE  # A shirt under a jacket, a stripe, a tie.
    hat: Hat | None = None
    hat_ink: Ink = WHITE
    glasses: Literal["clear", "dark"] | None = None
    beard: Literal["full", "moustache"] | None = None
    female: bool = False
    height: float = 1.8
    girth: float = 1.0
    belly: float = 0.0  # Metres.

    @property
    def breadth(self) -> float:
        """Of the chest and shoulders."""
        return self.girth * (0.87 if self.female else 1)

    @property
    def shoulder_shift(self) -> float:
        return 0.18 * (self.breadth - 1)
