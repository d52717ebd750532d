"""Every JSON, Lua and GLSL example in the manual is checked and run, and every command in it is one that exists."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import PAGES, ROOT, examples_of, scene_of, value_of

PROGRAM = Path(os.environ["SPRAWL"])
KIT = PROGRAM.parent / "generated/assets"
DATA = Path(os.environ["SPRAWL_TEST_DATA"])
NAMES = Path(__file__).with_name("names.lua").read_text()

# The files that examples name, by extension.
STAND_INS = {
    ".glb": KIT / "kit/taxi.glb",
    ".png": ROOT / "docs/platformer.png",
    ".ogg": DATA / "kenney-sounds",
    ".fbx": DATA / "quaternius/people/Female_Casual.fbx",
    ".dff": DATA / "generated-rw/skin_36003.dff",
    ".col": DATA / "generated-rw/column_v2.col",
    ".ifp": DATA / "generated-rw/column_anp3.ifp",
}
OWN_FILES = {
    "assets/prefabs/lamp.json": {"entities": [
        {"id": "1", "tag": "Lamp"}, {"id": "2", "parent": "1", "tag": "Arm"}, {"parent": "2", "tag": "Bulb"},
        {"parent": "1", "tag": "Pole"}, {"parent": "1", "tag": "Sign"}]},
    "scenes/interiors/shop.json": {"entities": [{"BoxCollider": {"Size": [5, 0.1, 5]}}]},
}


NEED_A_CITY = ["residents.md", "demo.md"]
# The clips that examples name, and those of the stand-ins.
CLIPS = {"#walk_civi": "#bend", "#idle_stance": "#idle1"}


def is_file_name(place):
    return "." in place


class Page:
    """A project made of one page's examples."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        if page.name in NEED_A_CITY:
            self.sprawl("new", ".", "--size", "800")
        else:
            self.write("project.json", json.dumps({"mainScene": "scenes/main.json"}))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def sprawl(self, *words, given=""):
        result = subprocess.run([PROGRAM, *words], input=given, capture_output=True, text=True, cwd=self.folder)
        complaints = re.findall(r".*\b(?:error|warning)\b.*", result.stderr, re.IGNORECASE)
        assert result.returncode == 0 and not complaints, f"{words}: {result.stdout}{result.stderr}"
        return result.stdout

    def add_stand_ins(self, text):
        for name in re.findall(r'"((?:assets|scenes)/[^"#]*\.\w+)', text):
            path, source = self.folder / name, STAND_INS.get(Path(name).suffix)
            if name in OWN_FILES:
                self.write(name, json.dumps(OWN_FILES[name]))
            elif source and not source.exists():
                raise unittest.SkipTest(f"{source} is not there")
            elif source:
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(min(source.rglob("*" + path.suffix)) if source.is_dir() else source, path)
                if path.suffix == ".dff":
                    shutil.copy(source.with_name("d3d9_formats.txd"), path.with_suffix(".txd"))

    def add_scenes(self):
        """The page's Lua runs in the main one, which is the first unless there is a city."""
        scenes = [scene_of(example) for example in examples_of(self.page, "json") if not is_file_name(example.place)]
        for number, scene in enumerate(scenes or [{"entities": []}], self.page.name in NEED_A_CITY):
            ids = {entity.get("id") for entity in scene["entities"]}
            parents = {entity.get("parent") for entity in scene["entities"]} - ids - {None}
            scene["entities"] += [{"id": parent, "NPC": {}} for parent in parents]
            if "cutscenes" in scene:
                scene["entities"].append({"tag": "Boss", "NPC": {}})
            text = re.sub("|".join(CLIPS), lambda match: CLIPS[match[0]], json.dumps(scene))
            self.write(f"scenes/{number or 'main'}.json", text)

    def script(self):
        names = re.findall(r"^    (\w+) = ", NAMES[NAMES.index("local names"):], re.MULTILINE)
        lines = [f"local names = (function()\n{NAMES}end)()", *(f"local {name} = names.{name}" for name in names)]
        lines += [f"do\n{example.text}end" for example in examples_of(self.page, "lua") if not example.place]
        return self.write("examples.lua", "\n".join([*lines, "WaitTicks(10)", "print('ran')"]))

    def run(self):
        examples = examples_of(self.page, "json", "lua", "glsl")
        for example in examples:
            self.add_stand_ins(example.text)
            if is_file_name(example.place):
                self.write(example.place, json.dumps(value_of(example)) if example.language == "json" else example.text)
        self.add_scenes()
        self.sprawl("check", ".")
        assert self.sprawl("play", ".", "--headless", "--script", self.script()).endswith("ran\n")
        for example in examples:
            if example.place.startswith("editor/"):
                command = {"type": "command", "action": "script.run", "path": example.place, "request": 1}
                assert '"type":"reply"' in self.sprawl("serve", ".", given=json.dumps(command) + "\n")


class Examples(unittest.TestCase):
    def test_each_pages_examples_run(self):
        # tests/editor/tutorial.py follows the tutorial.
        for page in (page for page in PAGES if page.name != "tutorial.md" and examples_of(page, "json", "lua", "glsl")):
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                Page(page, Path(folder)).run()

    def test_each_command_and_option_exists(self):
        lines = (line for page in PAGES for example in examples_of(page, "sh") for line in example.text.splitlines())
        options = {}
        for words in (shlex.split(line, comments=True) for line in lines):
            if len(words) > 1 and Path(words[0]).name == "sprawl":
                options.setdefault(words[1], set()).update(word for word in words if word.startswith("--"))
        self.assertIn("--osm", options["new"])
        for command, used in options.items():
            text = subprocess.run([PROGRAM, command, "--help"], capture_output=True, text=True, check=True).stdout
            self.assertLessEqual(used, set(re.findall(r"--[\w-]+", text)), command)


if __name__ == "__main__":
    unittest.main()
