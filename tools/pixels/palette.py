"""Every colour of the art, by the letter that stands for it in a picture."""

CLEAR = "."
INK = "k"

COLOURS = {
    INK: 0x2A1D35, "d": 0x3D2B4F,
    "w": 0xFFF9EC, "c": 0xF7D9A8,  # White and cream
    "e": 0xFFB88A, "o": 0xF58A30, "O": 0xC9512B,  # Oranges
    "r": 0xE8484F, "R": 0x9C2B4B,  # Reds
    "y": 0xFFDF55, "Y": 0xE8A02E,  # Golds
    "l": 0xC0E85E, "g": 0x6CC24A, "G": 0x38904F, "F": 0x26604F,  # Leaves
    "b": 0xC98A55, "B": 0x9A5F43, "n": 0x6B403E,  # Earth and wood
    "s": 0xD5F3F2, "S": 0xA2E0F2, "u": 0x6FC0F0, "U": 0x4590E0, "N": 0x3560B8,  # Sky and water
    "m": 0x9CC4E8, "M": 0x82A8DA,  # Mountains
    "a": 0x9BDBB0, "t": 0x78C6A4, "T": 0x56A896, "f": 0x418C86,  # Far leaves
    "h": 0xB9AACB, "H": 0x8779A8, "j": 0x62578A,  # Stone
    "p": 0xF08F8F, "P": 0xC2628F, "q": 0x9E5090, "v": 0x7A4286, "V": 0x563473,  # Dusk
}
