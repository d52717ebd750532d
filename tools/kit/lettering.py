"""The few block capitals that liveries need, as outlines for decals."""

from .shapes import Point

# Strokes across a cell 2 wide and 4 high: each is a path of x and y digits.
_STROKES: dict[str, list[str]] = {
    " ": [],
    "0": ["00 04 24 20 00"],
    "1": ["10 14"],
    "A": ["00 03 14 23 20", "01 21"],
    "C": ["24 04 00 20"],
    "E": ["24 04 00 20", "02 22"],
    "I": ["10 14"],
    "L": ["04 00 20"],
    "O": ["00 04 24 20 00"],
    "P": ["00 04 24 22 02"],
    "T": ["04 24", "10 14"],
    "X": ["00 24", "04 20"],
}
_ADVANCE = 3.3
_HALF_WEIGHT = 0.4


def _stroke(start: complex, end: complex) -> list[complex]:
    along = (end - start) / abs(end - start) * _HALF_WEIGHT
    return [start - along * (1 + 1j), end + along * (1 - 1j), end + along * (1 + 1j), start - along * (1 - 1j)]


def outlines(text: str, centre: Point, height: float, backwards: bool = False) -> list[list[Point]]:
    """`backwards` is for a view whose first coordinate grows to the reader's left."""
    scale = height / 4
    result = []
    for index, letter in enumerate(text):
        corner = complex((index - (len(text) - 1) / 2) * _ADVANCE - 1, -2)
        for path in _STROKES[letter]:
            points = [corner + complex(int(digits[0]), int(digits[1])) for digits in path.split()]
            for start, end in zip(points, points[1:]):
                result.append([(centre[0] + point.real * (-scale if backwards else scale),
                                centre[1] + point.imag * scale) for point in _stroke(start, end)])
    return result
