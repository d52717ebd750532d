"""Picking, gizmos, the keys, the 2D view and playing: PROGRAM FOLDER."""

import json
import sys
import time
from pathlib import Path

from driver import Desk, by_tag, make_project, saved_scene, wait_for

PICTURE = "Scene picture"
IMAGE = Path(__file__).resolve().parents[2] / "docs/platformer.png"
FILES = {
    "config/config.json": json.dumps(
        {"shader-constants": {"MAX_LIGHTS": 1}, "defaults": {"speed": 2, "speedMultiplier": 24}}),
    "assets/lua_pipeline/systems/Echo.lua": """
        RegisterSystem{name = "Echo", onUpdate = function()
            if Input.WasPressed("Jump") then
                Entity.Get(Entity.FindByTag("Crate"), "Transform").Position.x = 40
                Debug.Warn("heard a jump")
            end
        end}""",
    "scenes/road.json": json.dumps({"entities": [
        {"tag": "Eye", "Transform": {"Position": [0, 60, 50], "Rotation": [-50, 0, 0]}, "Camera": {}},
        {"tag": "Lane", "Road": {}},
    ]}),
    "scenes/flat.json": json.dumps({"entities": [
        {"tag": "Brick", "Transform": {"Position": [200, 100, 0]}, "Shape": {"width": 200, "height": 100}},
        {"tag": "Go", "UIButton": {"Text": "Go"}, "UIElement": {"Anchor": "CENTER"}},
    ]}),
}
ENTITIES = [
    {"tag": "Eye", "Transform": {"Position": [6, 4.74, 6], "Rotation": [-26.57, 45, 0]}, "Camera": {}},
    {"tag": "Floor", "Transform": {"Scale": [30, 1, 30]}, "Mesh": {"FilePath": "builtin:plane"}},
    {"tag": "Crate", "Transform": {"Position": [0, 0.5, 0]}, "Mesh": {"FilePath": "builtin:cube"}, "BoxCollider": {}},
    {"tag": "Lamp", "Transform": {"Position": [-3, 2, 2]}, "PointLight": {"Radius": 3}},
]


def transform(desk, scene, tag):
    usual = {"Position": [0, 0, 0], "Rotation": [0, 0, 0], "Scale": [1, 1, 1]}
    return usual | by_tag(saved_scene(desk, scene))[tag].get("Transform", {})


def pull(desk, handle, right, down):
    x, y = desk.point(handle)
    desk.drag((x, y), (x + right, y + down))


def clicks_and_boxes_select(desk, scene):
    desk.click("Lamp icon")
    desk.see("PointLight.Radius")
    desk.picture("lamp")
    desk.click(PICTURE)
    desk.see("Mesh.FilePath")
    desk.key("Escape")
    desk.xdotool("keydown", "shift")
    desk.drag(desk.point(PICTURE, 0.05, 0.05), desk.point(PICTURE, 0.7, 0.8))
    desk.xdotool("keyup", "shift")
    desk.picture("boxed")
    desk.key("Delete")
    assert list(by_tag(saved_scene(desk, scene))) == ["Eye", "Floor"]
    desk.key("ctrl+z")


def each_drag_of_a_handle_is_one_step(desk, scene):
    desk.click(PICTURE)
    before = transform(desk, scene, "Crate")
    pull(desk, "X handle", 50, 10)
    x, y, z = transform(desk, scene, "Crate")["Position"]
    assert 0.5 < x < 3 and [y, z] == [0.5, 0], (x, y, z)
    desk.enter("Transform.Position[0]", "1.13")
    desk.key("y")
    pull(desk, "X handle", -25, -5)
    assert transform(desk, scene, "Crate")["Position"] in ([0, 0.5, 0], [0.5, 0.5, 0]), "a snapped drag is on the grid"
    desk.key("ctrl+z", "ctrl+z", "r")
    wait_for("the rings", lambda: "XZ handle" not in desk.widgets())
    pull(desk, "Y handle", 45, 0)
    desk.picture("turned")
    turn = transform(desk, scene, "Crate")["Rotation"]
    assert turn in ([0, 30, 0], [0, 45, 0]), turn
    desk.key("n")
    pull(desk, "Y handle", 0, -75)
    desk.picture("scaled")
    desk.key("End")
    crate = transform(desk, scene, "Crate")
    assert crate["Scale"] in ([1, 1.9, 1], [1, 2, 1]) and crate["Position"] == [x, crate["Scale"][1] / 2, 0], crate

    desk.key("g", "t")
    pull(desk, "X handle", 60, 0)
    assert transform(desk, scene, "Crate")["Position"][2] < 0, "the turned crate's own X leads towards -Z"
    desk.xdotool("mousemove", *desk.point("Y handle"), "mousedown", 1)
    desk.move(*desk.point(PICTURE, down=0.05))
    desk.xdotool("key", "Escape", "mouseup", 1)
    desk.key(*["ctrl+z"] * 5, "t")
    assert transform(desk, scene, "Crate") == before


def the_keys_alone_build_a_scene(desk, scene):
    desk.key("3", "f", "Right", "Right", "Up", "Prior", "r", "Prior", "n", "Right", "g")
    sphere = transform(desk, scene, "Sphere")
    assert sphere["Rotation"] == [0, 15, 0] and sphere["Scale"] == [1.1, 1.1, 1.1], sphere
    desk.key(*["ctrl+z"] * 6)
    start = transform(desk, scene, "Sphere")["Position"]
    assert [round(b - a, 6) for a, b in zip(start, sphere["Position"])] == [1, 0.5, -0.5], (start, sphere)

    desk.key("Delete", "Left", "bracketleft", "Next", "l", "f", "bracketright", "Down", "m")
    assert "Only the nearest 1 of these 2 lights" in desk.log()
    found = by_tag(saved_scene(desk, scene))
    assert list(found) == ["Eye", "Floor", "Crate", "Lamp", "Point Light"], found
    places = [found[tag]["Transform"]["Position"] for tag in ("Crate", "Floor", "Lamp")]
    assert places == [[-0.5, 0.5, 0], [0, -0.5, 0], [-3, 2, 2.5]], places


def f3_outlines_the_colliders(desk):
    def most_green():
        pixels = desk.pixels(PICTURE)
        return sum(green > max(blue, red) + 80 for blue, green, red in zip(pixels[::4], pixels[1::4], pixels[2::4]))

    before = most_green()
    desk.key("F3")
    wait_for("the crate's outline", lambda: most_green() > before + 100)
    desk.key("F3")


def each_digit_makes_its_shape(desk, scene):
    desk.key("1", "f", "2", "f", "4", "f", "0", "f")
    shapes = [entity["Mesh"]["FilePath"] for entity in saved_scene(desk, scene)["entities"][-4:]]
    assert shapes == ["builtin:plane", "builtin:pyramid", "builtin:torus", "builtin:cube"], shapes
    desk.key(*["ctrl+z"] * 4)


def five_makes_a_terrain_that_a_click_selects(desk, scene):
    desk.key("5", "f")
    desk.see("Terrain.Seed")
    desk.key("Escape")
    desk.click(PICTURE, down=0.56)
    desk.see("Terrain.Seed")
    desk.picture("terrain")
    assert by_tag(saved_scene(desk, scene))["Terrain"]["Terrain"] == {}


def a_drag_of_the_brush_is_one_step(desk, scene):
    desk.key("v")
    start = desk.point(PICTURE, down=0.56)
    desk.drag(start, (start[0] + 200, start[1]))
    desk.picture("brush")
    strokes = by_tag(saved_scene(desk, scene))["Terrain"]["Terrain"]["Strokes"]
    assert strokes and all(stroke["Radius"] == 15 and stroke["Amount"] == 1.5 for stroke in strokes), strokes
    desk.key("ctrl+z", "v")
    assert by_tag(saved_scene(desk, scene))["Terrain"]["Terrain"] == {}


def a_road_is_bent_and_lengthened_by_its_points(desk, scene):
    desk.click("Entity Lane")
    pull(desk, "Road point 1", 80, 0)
    first, moved = by_tag(saved_scene(desk, scene))["Lane"]["Road"]["Points"]
    assert first == [0, 0, -15] and moved[0] > 1 and moved[1] == 0, (first, moved)
    pull(desk, "New road point 2", 10, 0)
    desk.picture("road")
    assert by_tag(saved_scene(desk, scene))["Lane"]["Road"]["Points"][:-1] == [first, moved]
    desk.key("ctrl+z", "ctrl+z")
    assert by_tag(saved_scene(desk, scene))["Lane"]["Road"] == {}


def a_texture_comes_from_outside_the_project(desk, root, scene):
    desk.click("Entity Crate")
    desk.click("Mesh.Texture")
    desk.picture("picker")
    desk.click("Import a File...")
    desk.enter("File name", str(IMAGE))
    desk.picture("textured")
    texture = by_tag(saved_scene(desk, scene))["Crate"]["Mesh"]["Texture"]
    assert (root / texture).is_relative_to(root) and (root / texture).read_bytes() == IMAGE.read_bytes(), texture


def the_camera_flies_but_no_key_leaves_a_field(desk, scene):
    before, lamp = saved_scene(desk, scene), desk.point("Lamp icon")
    desk.click("Search entities")
    desk.move(*desk.point(PICTURE))
    desk.key("w", "f", "l", "bracketright", "Left", "End", "Delete", "o", "BackSpace", "ctrl+a", "BackSpace", "Return")
    assert saved_scene(desk, scene) == before and desk.point("Lamp icon") == lamp

    desk.key("a", "a", "a")
    wait_for("the flight", lambda: desk.point("Lamp icon")[0] > lamp[0])
    lamp = desk.point("Lamp icon")
    desk.key("space", "space", "space")
    wait_for("the climb", lambda: desk.point("Lamp icon")[1] > lamp[1])
    desk.click(PICTURE, button=4)
    desk.see("Flying at 20.0 m/s")
    lamp = desk.point("Lamp icon")
    desk.drag(desk.point(PICTURE, 0.9, 0.2), desk.point(PICTURE, 0.8, 0.2))
    wait_for("the look", lambda: desk.point("Lamp icon")[0] > lamp[0] + 40)
    desk.click("Entity Lamp")
    desk.key("shift+f")
    wait_for("the focus", lambda: abs(desk.point("Lamp icon")[0] - desk.point(PICTURE)[0]) < 3)


def the_game_takes_the_keys_and_leaves_no_trace(desk, scene):
    before, lamp = saved_scene(desk, scene), desk.point("Lamp icon")
    desk.key("F5")
    desk.see("F1 frees the mouse")
    desk.key("f", "Delete", "space")
    desk.see("heard a jump")
    desk.picture("playing")
    desk.key("F1")
    desk.see("Click the picture")
    desk.click(PICTURE)
    desk.see("F1 frees the mouse")
    desk.key("F6")
    desk.see("Game paused")
    desk.key("F7", "d", "F8")
    assert desk.point("Lamp icon") == lamp and saved_scene(desk, scene) == before


def nothing_is_drawn_at_rest(desk):
    def rests():
        stamp = desk.map.stat().st_mtime_ns
        time.sleep(1.1)
        return desk.map.stat().st_mtime_ns == stamp

    wait_for("a second with no frame", rests)


def the_2d_view_moves_things_by_pixels(desk, scene):
    desk.click("Entity Brick")
    x, y = desk.point("Middle handle")
    desk.key("Escape")
    desk.click((x + 50, y + 20))
    desk.drag((x + 50, y + 20), (x + 90, y + 20))
    desk.key("Down")
    desk.picture("flat")
    right, down, _ = transform(desk, scene, "Brick")["Position"]
    assert right > 200 and right % 16 == 0 and down == 112, (right, down)
    desk.click(PICTURE)
    pull(desk, "Y handle", 0, 30)
    across, down = by_tag(saved_scene(desk, scene))["Go"]["UIElement"]["Offset"]
    assert across == 0 and down > 0, (across, down)


with Desk(*sys.argv[1:]) as the_desk:
    project = make_project(the_desk, ENTITIES, FILES)
    main_scene = project / "scenes/main.json"
    the_desk.start("edit", project)
    the_desk.click("Console tab")
    f3_outlines_the_colliders(the_desk)
    clicks_and_boxes_select(the_desk, main_scene)
    each_drag_of_a_handle_is_one_step(the_desk, main_scene)
    the_keys_alone_build_a_scene(the_desk, main_scene)
    each_digit_makes_its_shape(the_desk, main_scene)
    a_texture_comes_from_outside_the_project(the_desk, project, main_scene)
    the_camera_flies_but_no_key_leaves_a_field(the_desk, main_scene)
    the_game_takes_the_keys_and_leaves_no_trace(the_desk, main_scene)
    five_makes_a_terrain_that_a_click_selects(the_desk, main_scene)
    a_drag_of_the_brush_is_one_step(the_desk, main_scene)
    the_desk.stop()
    the_desk.start("edit", project / "scenes/road.json")
    a_road_is_bent_and_lengthened_by_its_points(the_desk, project / "scenes/road.json")
    the_desk.stop()
    the_desk.start("edit", project / "scenes/flat.json")
    the_2d_view_moves_things_by_pixels(the_desk, project / "scenes/flat.json")
    nothing_is_drawn_at_rest(the_desk)
    the_desk.stop()
