"""Starting inputs for the readers of a project's own files, made from the files and the tables that we ship."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROJECT = ROOT / "tests/releases/0.1/project"
SEAL_SIZE = 16
SMALLEST_CACHED_SCENE = 64 << 10

Samples = Iterator[bytes]

OSM_WAYS = [
    {"highway": "primary", "lanes": "4", "maxspeed": "30 mph", "width": "12'6&quot;", "name": "A"},
    {"highway": "residential", "oneway": "-1", "bridge": "yes", "layer": "1"},
    {"highway": "secondary", "junction": "roundabout", "tunnel": "yes", "sidewalk": "both"},
    {"building": "house", "height": "12 m", "building:levels": "3,5", "roof:shape": "gabled"},
    {"natural": "water"}, {"leisure": "park"}, {"amenity": "parking"},
]


def encode(value: object) -> bytes:
    return json.dumps(value).encode()


def files(*patterns: str) -> Samples:
    for pattern in patterns:
        for path in sorted(ROOT.glob(pattern)):
            yield path.read_bytes()


def example_of(schema: dict[str, Any]) -> Any:
    """A value that names every field, with an entity in each reference and items in each list."""
    kind = schema.get("type")
    if "properties" in schema:
        return {name: example_of(field) for name, field in schema["properties"].items()}
    if kind == "array" and not schema.get("default"):
        count = min(max(schema.get("minItems", 2), 1), schema.get("maxItems", 4))
        return [example_of(schema.get("items", {})) for _ in range(count)]
    if "pattern" in schema and schema.get("default") is None:
        return "1"
    if "default" in schema:
        return schema["default"]
    return schema["enum"][0] if "enum" in schema else {"string": "a", "boolean": True}.get(str(kind), 1)


def extreme_of(schema: dict[str, Any], end: str) -> Any:
    """The same with each number at its "minimum" or "maximum", which mutation would seldom hit."""
    if "properties" in schema:
        return {name: extreme_of(field, end) for name, field in schema["properties"].items()}
    example = example_of(schema)
    if isinstance(example, list) and "items" in schema:
        return [extreme_of(schema["items"], end) for _ in example]
    return schema.get(end, example)


def examples_of(schema: dict[str, Any]) -> list[Any]:
    defaults = {name: field["default"] for name, field in schema.get("properties", {}).items() if "default" in field}
    return [example_of(schema), defaults, extreme_of(schema, "minimum"), extreme_of(schema, "maximum")]


def osm_town(ways: list[dict[str, str]]) -> bytes:
    text = '<?xml version="1.0"?><osm><bounds minlat="0" minlon="0" maxlat="0.001" maxlon="0.001"/>'
    for node in range(9):
        text += f'<node id="{node + 1}" lat="0.000{1 + node // 3 * 4}" lon="0.000{1 + node % 3 * 4}">'
        text += '<tag k="highway" v="traffic_signals"/></node>'
    lines = [(4, 5, 6), (2, 5, 8), (1, 3, 9, 7, 1), (1, 2, 5, 4, 1), (5, 6, 9, 8, 5), (2, 3, 6, 2), (4, 5, 8, 4)]
    for number, (tags, line) in enumerate(zip(ways, lines)):
        text += f'<way id="{number + 1}">' + "".join(f'<nd ref="{node}"/>' for node in line)
        text += "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()) + "</way>"
    text += '<relation id="1"><member type="way" ref="3" role="outer"/><member type="way" ref="7" role="inner"/>'
    return (text + '<tag k="type" v="multipolygon"/><tag k="building" v="yes"/></relation></osm>').encode()


class Sampler:
    """Makes the samples, with `program` for those that only Sprawl can write, and `work` as a scratch folder."""

    def __init__(self, program: Path, work: Path) -> None:
        self.program = program
        self.work = work

    def run(self, *words: str | Path, given: str = "") -> str:
        environment = {**os.environ, "SPRAWL_CACHE": str(self.work / "cache"), "ASAN_OPTIONS": "detect_leaks=0"}
        return subprocess.run([self.program, *words], input=given, env=environment, capture_output=True, text=True,
                              check=True).stdout

    def cache_entries(self) -> Samples:
        for entry in sorted(self.work.glob("cache/*.cooked")):
            yield entry.read_bytes()[:-SEAL_SIZE]

    def scenes(self) -> Samples:
        schema = json.loads((ROOT / "docs/reference/scene.schema.json").read_text())["properties"]
        player = {"id": "1", "tag": "Player", "ThirdPersonController": {}}
        for name, section in schema.items():
            for fields in examples_of(section) if name != "entities" else []:
                yield encode({name: fields, "entities": [player]})
        for name, component in schema["entities"]["items"]["properties"].items():
            for fields in examples_of(component):
                yield encode({"entities": [player, {"id": "2", "Transform": {"Position": [1, 0, 1]}, name: fields}]})
        yield from files("tests/releases/*/project/scenes/*.json", "tests/releases/*/project/scenes/*/*.json",
                         "examples/prefabs/scenes/*.json", "examples/crime/scenes/*.json")

    def prefabs(self) -> Samples:
        yield from files("templates/*/assets/prefabs/*.json", "examples/prefabs/*/*.json", "assets/hud.json",
                         "tests/releases/*/project/assets/prefabs/*.json", "tests/releases/*/project/scenes/**/*.json")

    def projects(self) -> Samples:
        self.run("new", self.work / "new", "--template", "empty")
        yield (self.work / "new/project.json").read_bytes()
        yield from files("examples/*/project.json")

    def configs(self) -> Samples:
        yield from files("templates/common/config/*.json", "tests/releases/*/project/config/*.json")
        yield encode({"shader-constants": {"TINT": "vec4(1, 0, 0, 1)", "N": 2.0},
                      "defaults": {"caption": "A", "version": "1", "sphereStacks": 4, "nearPlane": 0.5},
                      "loggers": {"stdInfo": {"module": "M", "submodules": ["a"], "colour": "38;5;208m"}}})

    def preferences(self) -> Samples:
        yield encode({"version": 1, "masterVolume": 0.5, "quality": "low", "renderScale": 1, "fullScreen": False,
                      "mouseSensitivity": 1, "invertLook": True, "input": {"Jump": ["J"], "MoveX": ["-A", "D"]}})

    def replays(self) -> Samples:
        self.run("play", ROOT / "examples/prefabs", "--headless", "--ticks", "2", "--record", self.work / "run")
        yield (self.work / "run").read_bytes()
        header = {"format": "sprawl replay", "version": 1, "window": [640, 360], "ticks": 2, "fields": ["A.B"]}
        step = {"actions": {"MoveY": 1, "Jump": 1}, "look": [3, 4], "pointer": [5, 6], "window": [64, 36],
                "fields": [0], "hashes": ["1"]}
        crashes: list[dict[str, Any]] = [{}, {"crash": {"slots": {"slot_1.json": "e30="}, "load": 1}}]
        for crash in crashes:
            yield b"\n".join(encode(line) for line in [header | crash, {}, step, step])

    def cached_scenes(self) -> Samples:
        shutil.copytree(PROJECT, self.work / "project")
        scene = self.work / "project/scenes/main.json"
        scene.write_bytes(scene.read_bytes() + b" " * SMALLEST_CACHED_SCENE)
        self.run("convert", scene, self.work / "converted.json")
        yield from self.cache_entries()

    def cached_models(self) -> Samples:
        for name in "pistol", "sedan":
            self.run("convert", f"builtin:{name}", self.work / f"{name}.glb")
            self.run("info", self.work / f"{name}.glb")
        yield from self.cache_entries()

    def protocol(self) -> Samples:
        yield from files("tests/releases/*/requests.jsonl")
        answer = self.run("serve", given='{"type": "command", "action": "commands.list"}\n')
        reply = next(line for line in answer.splitlines() if '"reply"' in line)
        for command in json.loads(reply.removeprefix("[TELEMETRY]"))["result"]["commands"]:
            full = example_of(command["schema"])
            named = {key: "Intro" if value == "" else value for key, value in full.items()}
            for arguments in full, named:
                steps: list[tuple[str, Any]] = [("selection.all", {}), (command["name"], arguments),
                                                ("edit.undo", {}), ("edit.redo", {})]
                yield b"\n".join(encode({"type": "command", "action": name, **given}) for name, given in steps)

    def storming(self, source: str, extension: str) -> Samples:
        for path in sorted(ROOT.glob(source)):
            self.run("convert", path, self.work / f"converted{extension}")
            yield (self.work / f"converted{extension}").read_bytes()

    def of(self, reader: str) -> Samples:
        makers: dict[str, Callable[[], Samples]] = {
            "json": self.prefabs, "scene": self.scenes, "play": self.scenes, "cell": self.prefabs,
            "prefab": self.prefabs, "merge": self.prefabs, "project": self.projects, "config": self.configs,
            "preferences": self.preferences, "replay": self.replays, "protocol": self.protocol,
            "cached_scene": self.cached_scenes, "cached_model": self.cached_models,
            "save": lambda: files("tests/releases/*/project/saves/*.json", "tests/fixtures/*/saves/*.json"),
            "osm": lambda: iter([osm_town(OSM_WAYS)]),
            "town": lambda: (osm_town(OSM_WAYS[:count]) for count in (1, 2, 7)),
            "storm_scene": lambda: self.storming("templates/platformer/scenes/[mw][ao]*.json", ".storm_scene"),
            "storm": lambda: self.storming("examples/menus/project.json", ".storm"),
            "handling": lambda: files("assets/handling/*.json"),
            "import": lambda: iter([encode({"Scale": 2, "Length": 4, "Facing": "X", "Up": "Z", "Origin": "BASE",
                                            "Collider": "BOX", "Textures": ["a.txd"], "Clumps": [0]})]),
            "export": lambda: iter([encode({"format": "sprawl export", "version": 1, "name": "A", "files": ["a/b"]})]),
            "shader": lambda: files("templates/boilerplate/*.frag", "examples/*/shaders/*", "shaders/s*.frag"),
            "lua": lambda: files("templates/**/components/*.lua", "tests/releases/**/components/*.lua",
                                 "templates/boilerplate/*.lua"),
        }
        return makers[reader]() if reader in makers else iter([])
