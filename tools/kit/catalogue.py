"""Every model in the kit, by name."""

from collections.abc import Callable
from functools import partial

from .model import Model
from .moves.library import moves
from .people.cast import LOOKS, person
from .vehicles.fleet import CARS

MODELS: dict[str, Callable[[], Model]] = {
    **{name: partial(person, look) for name, look in LOOKS.items()},
    "moves": moves,
    **CARS,
}
