"""The asset browser: PROGRAM FOLDER."""

import json
import os
import sys
import time
from pathlib import Path

from driver import Desk, by_tag, make_project, saved_scene, wait_for
from outside import drop_on_window, write_bricks, write_hut

ENTITIES = [{"id": "1", "tag": "Wall", "Mesh": {}},
            {"id": "2", "tag": "Ball", "Mesh": {"FilePath": "builtin:sphere"}, "Transform": {"Position": [2, 0, 0]}}]
ODD = "50% odd %s.png"


def tiles(desk):
    return [label[6:] for label in desk.widgets() if label.startswith("Asset ")]


def ask(desk, target, item):
    desk.click(target, button=3)
    desk.click(item)


def files_come_in_by_a_dialog_and_by_a_drop(desk, root):
    outside = desk.folder / "outside"
    desk.picture("project")
    desk.menu("File", "Import Asset...")
    desk.type(f"{write_hut(outside / 'hut.obj')}\n")
    desk.see("Thumbnail hut.obj")
    ask(desk, "Asset hut.obj", "Import Settings...")
    desk.click("Import.Origin")
    desk.click("BASE")
    desk.click("Import.Height")
    desk.type("2.5")
    desk.picture("import_settings")
    desk.click("Apply")
    settings = root / "assets/models/hut.obj.import.json"
    wait_for("the settings", settings.exists)
    assert json.loads(settings.read_text()) == {"version": 1, "Height": 2.5, "Origin": "BASE"}
    desk.key("ctrl+z")
    wait_for("their undoing", lambda: not settings.exists())
    (outside / "bad.png").write_text("no picture")
    drop_on_window(desk, [write_bricks(outside / "red.png"), write_bricks(outside / ODD, (60, 90, 150), (96, 32)),
                          outside / "bad.png"])
    desk.see("bad.png: ")
    desk.see("Thumbnail " + ODD)
    desk.picture("dropped")
    assert tiles(desk) == [ODD, "red.png"], tiles(desk)
    desk.key("ctrl+z")
    wait_for("both to go", lambda: not (root / "assets/textures").exists())
    desk.key("ctrl+y")

    green = write_bricks(outside / "red.png", (60, 150, 60))
    drop_on_window(desk, [green])
    desk.see("Replace?")
    desk.picture("replace")
    desk.click("Replace")
    wait_for("the new file", lambda: green.read_bytes() in map(Path.read_bytes, root.glob("assets/textures/*")))


def tiles_are_dragged_on_to_fields_and_the_hierarchy(desk, scene):
    desk.click("Entity Wall")
    desk.drag("Asset red.png", "Mesh.Texture")
    desk.drag("Asset " + ODD, "Entity Ball")
    desk.enter("Search assets", "prefab")
    wait_for("no tiles", lambda: not tiles(desk))
    desk.enter("Search assets", "MODEL hut.")
    wait_for("the hut alone", lambda: tiles(desk) == ["hut.obj"])
    desk.drag("Asset hut.obj", "Below the entities")
    found = by_tag(saved_scene(desk, scene))
    assert found["Wall"]["Mesh"] == {"Texture": "assets/textures/red.png"}, found
    assert found["Ball"]["Mesh"]["Texture"] == "assets/textures/" + ODD, found
    assert found["hut"]["Mesh"] == {"FilePath": "assets/models/hut.obj"}, found


def files_are_renamed_moved_and_deleted(desk, root, scene):
    desk.enter("Search assets", "red.png")
    ask(desk, "Asset red.png", "Show in Folder")
    ask(desk, "Beside the assets", "New Folder...")
    desk.type(".walls\n")
    desk.see("start with a dot")
    desk.picture("naming")
    desk.type("walls\n")
    desk.click("Asset red.png", button=3)
    desk.picture("menu")
    desk.click("Rename...")
    desk.type("green\n")
    desk.see("Asset green.png")
    desk.drag("Asset green.png", "Asset walls")
    wait_for("the move", lambda: "green.png" not in tiles(desk))
    assert by_tag(saved_scene(desk, scene))["Wall"]["Mesh"] == {"Texture": "assets/textures/walls/green.png"}

    desk.click("Asset walls", times=2)
    desk.click("Asset green.png")
    desk.key("Delete")
    desk.see("is used by the open scene")
    desk.picture("delete")
    desk.click("Delete")
    wait_for("an empty folder", lambda: not tiles(desk))
    desk.see("Entity hut")  # It was selected, but the key was not meant for it.
    desk.key("ctrl+z")
    desk.see("Asset green.png")
    write_bricks(root / "assets/textures/walls/new.png")
    desk.see("Thumbnail new.png")


def a_selection_becomes_a_prefab(desk, root, scene):
    desk.click("Entity Wall")
    desk.xdotool("keydown", "ctrl", "mousemove", *desk.point("Entity Ball"), "click", 1, "keyup", "ctrl")
    desk.menu("Edit", "Create Prefab...")
    desk.type("yard\n")
    desk.see("Thumbnail yard.json")
    desk.click("Asset yard.json", times=2)
    desk.picture("prefab")
    assert list(by_tag(json.loads((root / "assets/prefabs/yard.json").read_text()))) == ["yard", "Wall", "Ball"]
    assert sum("Prefab" in entity for entity in saved_scene(desk, scene)["entities"]) == 2
    sprite = {"Sprite": {"assetPath": "assets/textures/" + ODD}}
    (root / "assets/prefabs/flat.json").write_text(json.dumps({"entities": [sprite]}))
    desk.see("Thumbnail flat.json")
    assert "changed on disk" not in desk.log()
    yard = root / "assets/prefabs/yard.json"
    yard.write_text(yard.read_text().replace("Ball", "Globe"))
    desk.see("yard.json has changed on disk")


def the_kit_is_pictured_and_then_no_frame_is_drawn(desk):
    desk.click("Starter Kit")
    desk.see("Asset bench")
    wait_for("every picture", lambda: all("Thumbnail " + name in desk.widgets() for name in tiles(desk)))
    desk.picture("kit")

    def is_still():
        before = os.stat(desk.map).st_mtime_ns
        time.sleep(1.2)
        return os.stat(desk.map).st_mtime_ns == before

    wait_for("the editor to rest", is_still)


with Desk(*sys.argv[1:]) as the_desk:
    project = make_project(the_desk, ENTITIES)
    main_scene = project / "scenes/main.json"
    the_desk.start("edit", project)
    files_come_in_by_a_dialog_and_by_a_drop(the_desk, project)
    tiles_are_dragged_on_to_fields_and_the_hierarchy(the_desk, main_scene)
    files_are_renamed_moved_and_deleted(the_desk, project, main_scene)
    a_selection_becomes_a_prefab(the_desk, project, main_scene)
    the_kit_is_pictured_and_then_no_frame_is_drawn(the_desk)
    the_desk.stop()
    assert "[ASSET]" not in the_desk.log(), the_desk.log()
