"""The hierarchy, the inspector, the palette, the console and the layout: PROGRAM FOLDER."""

import json
import sys

from driver import Desk, by_tag, make_project, saved_scene, wait_for

FILES = {
    "assets/lua_pipeline/components/Gate.lua": """
        RegisterComponent{name = "Gate", category = "House", description = "It swings.", fields = {
            {name = "Angle", type = "range", min = 0, max = 90}, {name = "Key", type = "entity"},
            {name = "Way", type = "enum", values = {"In", "Out"}}, {name = "Sign", type = "string"}}}""",
    "editor/row.lua": """
        for i = 1, 3 do Editor.Run("entity.create", {tag = "Post " .. i}) end
        Debug.Warn("three posts")""",
}
ENTITIES = [{"id": f"{number}", "tag": tag, "Transform": {"Position": [number, 0, 0]}, "Mesh": {}}
            for number, tag in enumerate(["Alpha", "Beta", "Gamma", "100% ##odd %s"], 1)]


def the_hierarchy_arranges_renames_and_copies(desk, scene):
    desk.click("Entity Beta")
    desk.xdotool("keydown", "shift", "mousemove", *desk.point("Entity Gamma"), "click", 1, "keyup", "shift")
    desk.drag("Entity Beta", "Entity Alpha")
    desk.drag("Entity Gamma", desk.point("Entity Beta", down=0.1))
    found = by_tag(saved_scene(desk, scene))
    assert found["Beta"]["parent"] == found["Gamma"]["parent"] == found["Alpha"]["id"], found
    assert found["Gamma"]["Transform"]["Position"] == [2, 0, 0]

    desk.click("Entity Alpha")
    desk.key("ctrl+c", "ctrl+v", "F2")
    desk.type("wasd fog 1\n")
    desk.key("ctrl+d", "Delete")
    tags = [entity["tag"] for entity in saved_scene(desk, scene)["entities"]]
    assert tags == ["Alpha", "Beta", "Gamma", "100% ##odd %s", "wasd fog 1", "Beta", "Gamma"], tags

    desk.enter("Search entities", "FOG")
    wait_for("one row", lambda: [label for label in desk.widgets() if label[:7] == "Entity "] == ["Entity wasd fog 1"])
    desk.click("Search entities")
    desk.key("BackSpace", "Return")


def the_inspector_edits_each_kind_of_field(desk, scene):
    desk.click("Entity Alpha")
    desk.click("Transform.Position[1]")
    desk.type("2.5\t-3\n")
    desk.enter("Transform.Scale[0]", "2")
    x, y = desk.point("Transform.Rotation[1]")
    desk.drag((x, y), (x + 60, y))
    desk.click("Remove Mesh")
    wait_for("the button to move up", lambda: "Remove Mesh" not in desk.widgets())
    for name, field in (("gate", "Gate.Angle"), ("tile", "Rows")):
        desk.click("Add Component")
        desk.box("Search")
        desk.type(name + "\n")
        desk.box(field)
    desk.click("Rows")
    desk.click("Add to TileMap.Rows")
    desk.enter("TileMap.Rows[0]", "#.#")
    desk.click("Tile Map")
    desk.enter("Gate.Angle", "120")
    desk.see("it must be from 0 to 90")
    desk.enter("Gate.Angle", "45")
    desk.click("Gate.Way")
    desk.click("Out")
    desk.click("Gate.Sign")
    desk.type("Keep out")
    desk.click("Gate.Enabled")
    desk.drag("Entity wasd fog 1", "Gate.Key")
    desk.picture("inspector")
    found = by_tag(saved_scene(desk, scene))
    alpha = found["Alpha"]
    assert alpha["Transform"]["Position"] == [1, 2.5, -3] and alpha["Transform"]["Scale"] == [2, 2, 2], alpha
    assert 15 < alpha["Transform"]["Rotation"][1] <= 30 and "Mesh" not in alpha, alpha
    assert alpha["TileMap"] == {"Rows": ["#.#"]}, alpha
    assert alpha["Gate"] == {"Enabled": False, "Angle": 45, "Key": found["wasd fog 1"]["id"], "Way": "Out",
                             "Sign": "Keep out"}, alpha

    desk.click("Transform.Scale label", across=0.2, button=3)
    desk.click("Reset to Default")
    assert "Scale" not in by_tag(saved_scene(desk, scene))["Alpha"]["Transform"]
    desk.key(*["ctrl+z"] * 12)  # The drag was one step.
    assert by_tag(saved_scene(desk, scene))["Alpha"]["Transform"] == {"Position": [1, 2.5, -3], "Scale": [2, 2, 2]}


def typing_counts_however_the_field_is_left(desk, scene):
    desk.click("Transform.Position[2]")
    desk.type("2 * (3 + 4)")
    desk.key("shift+Tab")
    desk.type("0,1 + 0.2")
    desk.click("Tag")
    desk.type("First")
    desk.click("Search entities")
    desk.enter("Transform.Position[0]", "5 apples")
    desk.click("Transform.Rotation[0]")
    desk.type("30")
    desk.click("Entity wasd fog 1", button=3)
    desk.click("Scene picture", 0.9, 0.1)  # Closes the row's menu.
    found = by_tag(saved_scene(desk, scene))
    assert found["First"]["Transform"] == {"Position": [1, 0.3, 14], "Rotation": [30, 0, 0], "Scale": [2, 2, 2]}, found
    assert "Rotation" not in found["wasd fog 1"]["Transform"] and "5 apples" in desk.log(), found


def the_number_that_one_of_several_has_can_be_given_to_all(desk, scene):
    desk.xdotool("keydown", "ctrl", "mousemove", *desk.point("Entity First"), "click", 1, "keyup", "ctrl")
    desk.see("Editing all 2")
    desk.picture("mixed")
    desk.click("Transform.Position[1]")
    desk.key("Return")
    desk.enter("Transform.Position[2]", "14")
    assert by_tag(saved_scene(desk, scene))["wasd fog 1"]["Transform"]["Position"] == [1, 0, 14]


def settings_reach_their_files(desk, root, scene):
    desk.click("World tab")
    desk.enter("Search settings", "latitude")
    desk.click("weather.Latitude")
    desk.type("51")  # Saving takes it, with no Enter.
    assert saved_scene(desk, scene)["weather"] == {"Latitude": 51}
    desk.click("Project tab")
    desk.click("settings.vsync")
    desk.picture("project")
    wait_for("the setting", lambda: json.loads((root / "project.json").read_text())["settings"]["vsync"] is False)
    desk.key("ctrl+z")
    wait_for("its undoing", lambda: json.loads((root / "project.json").read_text())["settings"]["vsync"])


def the_palette_runs_a_script_and_the_console_filters(desk, scene):
    desk.key("ctrl+p")
    desk.type("run row\n")
    desk.see("Entity Post 3")
    desk.key("ctrl+z")
    assert "Post 1" not in by_tag(saved_scene(desk, scene))
    (scene.parents[1] / "assets/lua_pipeline/components/Gate.lua").write_text("error('unhinged')")
    desk.see("unhinged")
    desk.see("Console badge")
    desk.picture("badge")
    desk.click("Console tab")
    desk.see("three posts")
    desk.picture("console")
    desk.click("Warnings")
    wait_for("the level to hide", lambda: not any("three posts" in label for label in desk.widgets()))
    desk.click("Warnings")
    desk.click("Module")
    desk.click("EDITOR")
    wait_for("the module to hide", lambda: not any("three posts" in label for label in desk.widgets()))


def the_layout_is_remembered(desk, root):
    x, y = desk.point("Left bar")
    desk.drag((x, y), (x + 70, y))
    desk.key("ctrl+equal")
    wait_for("a larger scale", lambda: abs(desk.point("Left bar")[0] - 1.25 * (x + 70)) < 3)
    desk.picture("larger")
    desk.stop()
    desk.start("edit", root)
    assert abs(desk.point("Left bar")[0] - 1.25 * (x + 70)) < 3
    desk.see("settings.vsync")
    desk.stop()


with Desk(*sys.argv[1:]) as the_desk:
    project = make_project(the_desk, ENTITIES, FILES)
    main_scene = project / "scenes/main.json"
    the_desk.start("edit", project)
    the_hierarchy_arranges_renames_and_copies(the_desk, main_scene)
    the_inspector_edits_each_kind_of_field(the_desk, main_scene)
    typing_counts_however_the_field_is_left(the_desk, main_scene)
    the_number_that_one_of_several_has_can_be_given_to_all(the_desk, main_scene)
    settings_reach_their_files(the_desk, project, main_scene)
    the_palette_runs_a_script_and_the_console_filters(the_desk, main_scene)
    the_layout_is_remembered(the_desk, project)
