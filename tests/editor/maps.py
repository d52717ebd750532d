"""The road, traffic, interior and terrain editors, from the empty template."""

import os
import subprocess
import sys

from driver import Desk, by_tag, saved_scene, wait_for

PICTURE = "Scene picture"


def click_at(desk, *places):
    for across, down in places:
        desk.click(PICTURE, across, down)


def a_loop_is_drawn_and_pieces_join(desk, scene):
    desk.menu("Tools", "Road Editor")
    desk.picture("roads_empty")
    desk.click("Draw")
    click_at(desk, (0.3, 0.2), (0.7, 0.2), (0.5, 0.5))
    desk.key("Delete")
    click_at(desk, (0.7, 0.7), (0.3, 0.7))
    desk.move(*desk.point(PICTURE, 0.3, 0.2))
    desk.see("Close the loop")
    desk.picture("roads_loop")
    click_at(desk, (0.3, 0.2))
    desk.enter("New road.Lanes", "4")
    click_at(desk, (0.5, 0.42), (0.5, 0.92))
    desk.key("Return")
    desk.click("Corner")
    x, y = desk.point("Open end 0")
    desk.move(x + 25, y - 10)
    desk.see("Joins this end")
    desk.picture("roads_piece")
    desk.click((x + 25, y - 10))
    desk.key("Escape")
    rows = by_tag(saved_scene(desk, scene))
    loop = rows["Road 1"]["Road"]["Points"]
    assert len(loop) == 5 and loop[0] == loop[-1], loop
    assert rows["Road 2"]["Road"]["Lanes"] == 4 and rows["Road 3"]["Road"]["Type"] == "CORNER_90", rows


def signals_waypoints_and_patrols_are_placed(desk, scene):
    desk.menu("Tools", "Traffic Editor")
    desk.click("Signals")
    desk.click("Junction 0")
    desk.enter("Junction.LightCycleTime", "12")
    desk.picture("traffic_signal")
    desk.click("Add")
    click_at(desk, (0.1, 0.3), (0.1, 0.6), (0.18, 0.5))
    desk.key("Return")
    desk.click("Link")
    desk.drag("Node Waypoint 3", "Node Waypoint 1")
    desk.click("Preview")
    desk.click("Node Waypoint 1")
    desk.see("Preview: 1 of")
    desk.move(*desk.point("Preview"))
    desk.picture("traffic_preview")
    desk.click("Select")
    rows = by_tag(saved_scene(desk, scene))
    assert rows["Traffic lights 1"]["Junction"] == {"LightCycleTime": 12}
    assert rows["Waypoint 3"]["TrafficWaypoint"]["NextWaypoints"] == [rows["Waypoint 1"]["id"]]

    # The preview's waypoint goes, and then F5 comes in the middle of a drag, which it keeps.
    desk.click("Node Waypoint 1")
    desk.key("Delete")
    wait_for("the preview's end", lambda: "Stop Preview" not in desk.widgets())
    x, y = desk.point("Node Waypoint 2")
    desk.xdotool("mousemove", x, y, "mousedown", 1)
    desk.move(x + 20, y + 20)
    desk.key("F5")
    desk.see("F1 frees the mouse")
    desk.xdotool("mouseup", 1)
    desk.key("F8")
    desk.click("Patrol")
    desk.key("Escape")
    click_at(desk, (0.85, 0.3), (0.9, 0.5), (0.82, 0.6), (0.8, 0.45))
    desk.picture("traffic_patrol")
    desk.move(*desk.point("Patrol stop 1"))
    desk.key("Delete")
    moved = by_tag(saved_scene(desk, scene))
    assert not moved["Waypoint 3"]["TrafficWaypoint"]["NextWaypoints"] and "Waypoint 1" not in moved
    assert moved["Waypoint 2"]["Transform"] != rows["Waypoint 2"]["Transform"]
    assert len(moved["Guard"]["NPC"]["Waypoints"]) == 2


def a_right_click_creates_there(desk, scene):
    desk.create_at("Car", 0.51, 0.6)
    desk.create_at("Player", 0.6, 0.6)
    rows = by_tag(saved_scene(desk, scene))
    assert abs(rows["Car"]["Transform"]["Rotation"][1]) == 180 and rows["Camera"]["Camera"] == {"Primary": False}, rows
    assert rows["Player"]["Transform"]["Position"][0] > rows["Car"]["Transform"]["Position"][0] + 10, rows
    if "Mesh type" not in desk.widgets():
        desk.click("Meshes and Lights")
        desk.box("Mesh type")
        desk.picture("toolbar_folded")
        desk.key("Escape")
    desk.key("ctrl+z", "ctrl+z")


def a_house_gets_an_interior(desk, scene):
    desk.menu("Tools", "Interior Editor")
    desk.picture("interiors_empty")
    desk.enter("New interior's name", "Den")
    desk.see("Den view")
    desk.menu("Create", "Cube")
    desk.picture("interiors_inside")
    desk.click("Place House")
    desk.move(*desk.point(PICTURE, 0.38, 0.5))
    desk.picture("interiors_house")
    click_at(desk, (0.38, 0.5))
    desk.enter("Interior's name", "Lair")
    saved = saved_scene(desk, scene)
    desk.picture("interiors_outside")
    assert by_tag(saved)["Door 1"]["Door"]["Interior"] == "Lair" and "Cube" not in by_tag(saved)
    assert "Cube" in by_tag(saved["interiors"][0])
    desk.click("Lair view")
    desk.key("F5")
    desk.see("F1 frees the mouse")
    desk.picture("interiors_playing")
    desk.key("F8")
    desk.click("Delete")
    wait_for("the tab's end", lambda: "Lair view" not in desk.widgets())
    desk.key("ctrl+z")
    assert saved_scene(desk, scene) == saved


def a_city_is_cancelled_and_land_is_sculpted(desk, scene):
    desk.menu("Tools", "Terrain and City")
    desk.picture("terrain_empty")
    desk.enter("City size", "800")
    desk.xdotool("keydown", "x")  # A city waits until every key is up.
    desk.click("Generate a City")
    desk.picture("terrain_progress")
    desk.click("Cancel")
    desk.xdotool("keyup", "x")
    desk.click("Add a Terrain")
    desk.click("Lower")
    desk.drag(desk.point(PICTURE, 0.45, 0.5), desk.point(PICTURE, 0.55, 0.5))
    desk.click("Noise and Land")
    desk.enter("Terrain.Seed", "5")
    desk.picture("terrain")
    rows = by_tag(saved_scene(desk, scene))
    terrain = rows["Terrain"]["Terrain"]
    assert terrain["Seed"] == 5 and not {"Taxi", "Ground"} & set(rows), terrain
    tools = [stroke["Tool"].upper() for stroke in terrain["Strokes"]]
    assert tools[0] == "FLATTEN" and tools[-1] == "LOWER", "the house was buried, or the brush did nothing"


size = tuple(map(int, os.environ.get("SPRAWL_TEST_SCREEN", "1280x720").split("x")))
with Desk(sys.argv[1], sys.argv[2], size) as the_desk:
    project = the_desk.folder / "game"
    subprocess.run([the_desk.program, "new", project, "--template", "empty"], check=True, stdout=subprocess.DEVNULL)
    main_scene = project / "scenes/main.json"
    the_desk.start("edit", project, "--size", "{}x{}".format(*size))
    saved_scene(the_desk, main_scene)
    first_bytes = main_scene.read_bytes()
    a_loop_is_drawn_and_pieces_join(the_desk, main_scene)
    signals_waypoints_and_patrols_are_placed(the_desk, main_scene)
    a_right_click_creates_there(the_desk, main_scene)
    a_house_gets_an_interior(the_desk, main_scene)
    a_city_is_cancelled_and_land_is_sculpted(the_desk, main_scene)
    the_desk.key(*["ctrl+z"] * 40)
    saved_scene(the_desk, main_scene)
    assert main_scene.read_bytes() == first_bytes, main_scene.read_text()
    the_desk.stop()
