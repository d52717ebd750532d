"""What Storming's commands and ours do and answer."""

import json
import math
import subprocess
import sys
import time
import unittest
from pathlib import Path

from engine import PROGRAM, Case, Frame, line

CLEAR = (26, 26, 31, 255)
RED = {"component": "spriterenderer", "field": "color", "r": 1, "g": 0, "b": 0, "a": 1}
CUBE = {"Mesh": {"FilePath": "builtin:cube"}}


def sprite(name, translation, scale, roll=0):
    transform = {"translation": translation, "rotation": [0, 0, roll], "scale": scale}
    return {"name": name, "components": {"Transform": transform, "SpriteRenderer": {"color": [0, 0, 1, 1]}}}


class Storming(Case):
    def load(self, engine, *entities):
        return engine.say("load_scene", path=self.write("main.storm_scene", {"entities": entities}))

    def test_each_command_sends_what_stormings_editor_expects(self):
        engine = self.start("--editor")
        self.assertEqual(engine.say("create_entity", sprite=False),
                         [{"type": "scene_tree", "entities": [{"id": 0, "name": "New Entity"}]}])
        engine.say("create_entity", name="", sprite=True)
        self.assertEqual(engine.say("translate_selected", dx=9, dy=9), [])
        self.assertEqual(list(engine.say("select_entity", id=0)[0]["components"]), ["Transform"])
        engine.say("select_entity", id=1)
        for action, arguments in [
            ("translate_selected", {"dx": 1, "dy": 2}), ("rotate_selected", {"da": 0.5}),
            ("scale_selected", {"ds": -3}),
            ("update_component", {"id": 1, "component": "transform", "field": "rotation", "index": 0, "value": 0.25}),
            ("update_component", {"id": 1, **RED}), ("select_entity", {"id": 4294967295}),
        ]:
            self.assertEqual(engine.say(action, **arguments), [])
        self.assertEqual(engine.say("add_component", id=1, component="script")[0]["components"]["Script"], {"path": ""})
        engine.say("update_component", id=1, component="script", field="path", path='a "b".lua')
        engine.say("update_component", id=1, component="spriterenderer", field="texture", path="assets/a.png")
        components = {
            "Transform": {"translation": [1, 2, 0], "rotation": [0.25, 0, 0.5], "scale": [-2, -2, 1]},
            "SpriteRenderer": {"color": [1, 0, 0, 1], "texture": "assets/a.png"}, "Script": {"path": 'a "b".lua'},
        }
        self.assertEqual(engine.say("select_entity", id=1),
                         [{"type": "entity_details", "id": 1, "tag": "Entity", "components": components}])
        self.assertEqual(engine.say("delete_entity", id=0)[0]["entities"], [{"id": 1, "name": "Entity"}])
        data = engine.say("request_save")[0]["data"]
        self.assertTrue(data.startswith('{\n    "entities": [\n        {'))
        self.assertEqual(json.loads(data), {"entities": [{"name": "Entity", "components": components}]})
        self.assertEqual([row["id"] for row in engine.say("edit.undo")[0]["entities"]], [0, 1])
        self.assertEqual(set(engine.next(with_telemetry=True)), {"type", "fps", "frameTime", "drawCalls", "quads"})

    def test_a_large_scene_sends_one_tree_and_a_bad_one_changes_nothing(self):
        engine = self.start("serve")
        [tree] = self.load(engine, *[{}] * 3000)
        self.assertEqual([row["id"] for row in tree["entities"]], list(range(3000)))
        self.assertEqual(engine.say("load_scene", path=self.write("bad.storm_scene", {}))[0]["type"], "error")
        self.assertEqual(engine.say("request_scene_tree"), [tree])
        engine.write(line("create_entity") * 500)
        trees = 1
        while len(engine.next()["entities"]) < 3500:
            trees += 1
        self.assertLess(trees, 20)

    def test_picking_agrees_with_the_picture_at_any_aspect(self):
        engine = self.start("--editor", "--shm", self.shm)
        self.load(engine, sprite("Right", [1.5, 0.5, 0], [0.2, 0.2, 1]), sprite("Under", [0, 0, 0], [0.5, 0.5, 1]),
                  sprite("Upright", [0, 0, 0], [1.6, 0.1, 1], math.pi / 2), sprite("Nothing", [0, 0, 0], [0, 0, 1]))
        for width, height in [(320, 180), (400, 100)]:
            self.assertEqual(engine.say("resize", width=width, height=height),
                             [{"type": "event", "action": "viewport_resized", "width": width, "height": height}])
            self.assertEqual(engine.say("resize", width=width, height=height), [])
            frame = Frame(engine, self.shm)
            for x, y, tag in [(1.5, 0.5, "Right"), (0, 0.7, "Upright"), (0, 0, "Upright"), (-0.2, -0.2, "Under"),
                              (0.7, 0.04, None)]:
                hits = engine.say("request_picking", x=x * height / width, y=y)
                self.assertEqual([hit["tag"] for hit in hits], [tag] if tag else [])
                self.assertEqual(frame.at(x, y), (0, 0, 255, 255) if tag else CLEAR)
        self.assertEqual(engine.say("request_picking", x=0.25 / 4, y=0.25)[0]["tag"], "Under")

    def test_only_editor_mode_has_guides_and_an_idle_engine_draws_nothing(self):
        engine = self.start("serve", "--editor", "--shm", self.shm)
        engine.say("resize", width=160, height=90)
        frame = Frame(engine, self.shm)
        self.assertEqual(set(zip(*[iter(frame.bytes)] * 4)),
                         {CLEAR, (51, 51, 51, 255), (255, 0, 0, 255), (0, 255, 0, 255)})
        number = engine.run("frame.sync")["frame"]
        time.sleep(0.7)
        self.assertEqual(engine.run("frame.sync")["frame"], number)
        engine.run("play.step")
        self.assertNotIn(b"\x33\x33\x33\xff\x33\x33\x33\xff", Frame(engine, self.shm).bytes)

    def test_runtime_mode_plays_what_is_loaded_and_may_be_bgra(self):
        engine = self.start("--shm", self.shm, "--bgra")
        engine.say("resize", width=160, height=90)
        self.load(engine, sprite("Box", [0, 0.5, 0], [0.5, 0.5, 1]))
        engine.say("select_entity", id=0)
        frame = Frame(engine, self.shm)
        self.assertEqual(set(zip(*[iter(frame.bytes)] * 4)), {(31, 26, 26, 255), (255, 0, 0, 255)})
        self.assertEqual(frame.at(0, 0.5), (255, 0, 0, 255))
        engine.say("update_component", id=0, **RED)
        self.assertEqual(Frame(engine, self.shm).at(0, 0.5), (0, 0, 255, 255))
        self.assertIn("tick", engine.run("play.pause"))


class Ours(Case):
    def test_replies_carry_the_request_and_both_kinds_of_id(self):
        engine = self.start("serve")
        engine.run("notices.set", tree=False, changes=True)
        changed, reply = engine.say("entity.create", request=["any", 1])
        name = reply["result"]["entity"]
        self.assertEqual((reply["request"], reply["ids"]), (["any", 1], {name: 0}))
        self.assertEqual((changed["entities"], changed["tree"], changed["unsaved"]), ([name], True, True))
        engine.run("entity.move", entities=[0], by=[1, 0, 0], gesture=5)
        engine.run("edit.batch", gesture=5, commands=[
            {"command": "entity.move", "arguments": {"entities": [entity], "by": [1, 0, 0]}} for entity in (0, name)])
        self.assertEqual(engine.transform(name)["Position"], [3, 0, 0])
        engine.run("edit.undo")
        self.assertEqual(engine.transform(0)["Position"], [0, 0, 0])
        self.assertEqual(engine.say("entity.craete", request=9)[0]["request"], 9)

    def test_every_listed_command_has_a_schema_that_leaves_the_envelope_alone(self):
        commands = {each["name"]: each for each in self.start("serve").run("commands.list")["commands"]}
        self.assertLess({"entity.create", "frame.sync", "load_scene"}, set(commands))
        self.assertEqual(commands["play.step"]["schema"]["properties"]["ticks"]["minimum"], 1)
        for each in commands.values():
            self.assertTrue(each["description"])
            self.assertFalse({"type", "action", "request", "gesture"} & set(each["schema"]["properties"]))

    def test_a_3d_scene_is_drawn_boxed_and_picked_from_a_view(self):
        engine = self.start("serve", "--editor", "--shm", self.shm, "--quality", "low")
        engine.say("resize", width=160, height=120)
        cube = engine.run("entity.create", components=CUBE)["entity"]
        engine.run("view.set", position=[0, 0.2, 4], target=[0, 0.2, 0])
        self.assertEqual(engine.run("entity.pick"), {"entity": cube, "point": [0, 0.2, 0.5]})
        box = Frame(engine, self.shm).find(lambda red, green, blue: min(red, green) > blue + 100)
        self.assertAlmostEqual(max(box)[0] - min(box)[0], 30, delta=3)
        self.assertEqual(engine.say("request_picking", x=0.9, y=0.9), [])
        self.assertEqual(Frame(engine, self.shm).find(lambda red, green, blue: min(red, green) > blue + 100), [])

    def test_a_game_runs_by_itself_until_paused_and_hears_held_input(self):
        self.write("assets/lua_pipeline/systems/ear.lua", """
            RegisterSystem({name = "Ear", onUpdate = function()
                if Input.Get("Jump") > 0 then print("jump\\n[TELEMETRY]{") end
            end})""")
        engine = self.start("serve", self.write("scene.json", {"entities": []}))
        engine.run("play.start")
        while engine.run("play.pause", paused=False)["tick"] < 5:
            time.sleep(0.05)
        tick = engine.run("play.pause")["tick"]
        time.sleep(0.1)
        engine.write(line("play.input", name="Jump"))
        self.assertEqual(engine.run("play.step", ticks=2)["tick"], tick + 2)
        self.assertEqual(b"".join(engine.log).count(b"jump"), 2, engine.log)

    def test_play_goes_through_doors_and_saving_keeps_the_interiors(self):
        self.write("assets/lua_pipeline/systems/ear.lua",
                   'Events.On("InteriorEntered", function(e) print("now in " .. e.Interior) end)')
        self.write("shop.json", {"entities": [CUBE]})
        interiors = [{"Name": "Shop", "Path": "shop.json"}, {"Name": "Flat", "entities": [{"Future": {"X": 1}}]}]
        entities = [{"ThirdPersonController": {}}, {"Door": {"Interior": "Shop", "Opens": "WALK_IN"}}]
        scene = self.write("scene.json", {"entities": entities, "interiors": interiors})
        engine = self.start("serve", scene)
        engine.run("entity.create")
        engine.run("play.step", ticks=60)
        engine.run("view.screenshot", path="inside.png")
        engine.run("play.stop")
        engine.run("scene.save")
        self.assertIn(b"now in Shop", b"".join(engine.log))
        saved = json.loads(Path(scene).read_text())
        self.assertEqual((len(saved["entities"]), saved["interiors"]), (3, interiors))

    def test_the_example_client_takes_its_picture(self):
        client = Path(__file__).parents[2] / "examples/client/client.py"
        subprocess.run([sys.executable, client, PROGRAM, self.folder / "crates.png"], check=True, capture_output=True)
        self.assertEqual((self.folder / "crates.png").read_bytes()[1:4], b"PNG")


if __name__ == "__main__":
    unittest.main()
