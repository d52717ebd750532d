"""Storming's projects and scenes, through the program's commands."""

import json
import unittest
from pathlib import Path

from engine import Case

PROJECT = {"name": "Demo", "version": "1.0.0", "template": "2D Demo", "main_scene": "scenes/main.storm_scene"}
BOX = {"name": "Box", "components": {
    "Transform": {"translation": [1, 2, 3], "rotation": [0.1, 1.5707963267948966, 0.5], "scale": [1, 2, 1]},
    "SpriteRenderer": {"color": [1, 0.5, 0, 1], "texture": ""}, "Script": {"path": "a.lua"}}}


class Files(Case):
    def convert(self, source, name):
        self.sprawl("convert", source, str(self.folder / name))
        return str(self.folder / name)

    def read(self, path):
        return json.loads(Path(path).read_text())

    def test_a_project_is_played_checked_and_saved(self):
        project = self.write("Demo.storm", PROJECT)
        scene = self.write("scenes/main.storm_scene", {"entities": [BOX, {"components": {"Transform": {}}}, {}]})
        for path in (project, str(self.folder), scene):
            self.assertIn("0 errors, 0 warnings", self.sprawl("check", path).stdout)
            self.sprawl("play", path, "--headless", "--ticks", "1", "--dump", str(self.folder / "dump.json"))
            rows = self.read(self.folder / "dump.json")["entities"]
            self.assertEqual([row["tag"] for row in rows], ["Box", "Entity", "Entity"])
            self.assertEqual(rows[0]["Transform"]["Rotation"][1], 90)
        engine = self.start("serve", project)
        engine.run("scene.save")
        engine.run("project.set", path="name", value="Renamed")
        engine.run("project.set", path="mainScene", value=PROJECT["main_scene"])
        self.assertEqual(self.read(project), PROJECT | {"name": "Renamed"})
        self.assertEqual(list(self.read(scene)), ["entities"])
        self.assertEqual(self.read(scene)["entities"][0], BOX)
        self.write("scenes/other.storm_scene", '{"entities": [\n{"components": 3}]}')
        self.assertIn("other.storm_scene:2: components", self.sprawl("check", project, status=1).stderr)

    def test_a_project_file_converts_both_ways(self):
        ours = self.convert(self.write("Demo.storm", PROJECT | {"settings": {"vsync": False}}), "project.json")
        self.assertEqual(self.read(ours),
                         {"name": "Demo", "mainScene": PROJECT["main_scene"], "settings": {"vsync": False}})
        self.assertEqual(self.read(self.convert(ours, "Again.storm")),
                         PROJECT | {"template": "Empty 2D", "settings": {"vsync": False}})

    def test_a_scene_of_ours_loses_nothing_in_their_format(self):
        transform = {"Position": [1, 0, 0], "Rotation": [0, 30, 12.5], "Scale": [1, 1, 1]}
        self.write("lamp.prefab.json", {"entities": [{"tag": "Lamp", "Transform": {"Scale": [2, 2, 2]}}]})
        ours = self.convert(self.write("ours.json", {"weather": {"Hour": 7}, "later": [1], "entities": [
            {"id": "a", "tag": "Car", "Transform": transform, "Mesh": {"FilePath": "builtin:cube"}, "Unknown": {"a": 1},
             "Script": {"ScriptName": "f"}, "StormingScript": {"Path": "g"}},
            {"id": "b", "parent": "a", "Transform": transform | {"Odd": 1}},
            {"id": "c", "Prefab": {"FilePath": "lamp.prefab.json"}},
        ]}), "ours.json")
        theirs = self.convert(ours, "theirs.storm_scene")
        self.assertEqual(self.read(self.convert(theirs, "back.json")), self.read(ours))

    def test_a_whole_path_to_a_texture_is_read_from_assets_on(self):
        square = {"components": {"SpriteRenderer": {"texture": "C:\\Games\\Demo\\assets\\a.png"}}}
        ours = self.convert(self.write("a.storm_scene", {"entities": [square]}), "a.json")
        self.assertEqual(self.read(ours)["entities"][0]["SpriteRenderer"]["Texture"], "assets/a.png")


if __name__ == "__main__":
    unittest.main()
