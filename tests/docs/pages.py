"""The manual's pages and their examples."""

import json
import re
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*) ?(.*)\n((?s:.*?))^```", re.MULTILINE)

# `place` is what follows the language on the fence: a file's path, or Mesh for some of that component's fields.
Example = namedtuple("Example", "language place text")


def examples_of(page, *languages):
    found = (Example(*match) for match in FENCE.findall(page.read_text()))
    return [example for example in found if example.language in languages]


def prose_of(page):
    return FENCE.sub("", page.read_text())


def value_of(example):
    """A page may leave out the braces round members, and the brackets round a list."""
    text = example.text.strip()
    if text.startswith('"'):
        return json.loads("{" + text + "}")
    values = json.loads("[" + re.sub(r"}\n{", "},{", text) + "]")
    return values[0] if len(values) == 1 else values


def scene_of(example):
    """The scene that holds an example of a scene, its settings, its entities, a component or some fields."""
    value = value_of(example)
    if example.place:
        value = {example.place: {"FilePath": "assets/hero.fbx"} | value}
    if isinstance(value, list):
        return {"entities": value}
    is_entity = any(key[0].isupper() for key in value)
    return {"entities": [value]} if is_entity else {"entities": []} | value
