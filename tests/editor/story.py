"""The cutscene, mission and UI editors, the map, and the sky's control, from the empty template: PROGRAM FOLDER."""

import json
import subprocess
import sys

from driver import Desk, by_tag, saved_scene, wait_for


def shifted(point, x, y=0):
    return point[0] + x, point[1] + y


def begin_drag(desk, source, x, y):
    desk.xdotool("mousemove", *desk.point(source), "mousedown", 1)
    desk.move(*shifted(desk.point(source), x, y))


def drag(desk, source, x, y):
    begin_drag(desk, source, x, y)
    desk.xdotool("mouseup", 1)


def a_cutscene_is_keyed_and_previewed(desk, scene):
    desk.menu("Tools", "Cutscene Editor")
    desk.click("New Cutscene")
    desk.click("Key View")
    desk.click("3 s")
    drag(desk, "Scene picture", 40, 0)
    desk.key("k")
    desk.click("Entity Ground")
    desk.click("Key Pose")
    desk.click("Key 1.0")
    desk.enter("Key.Value[1]", "-4")
    drag(desk, "Key 0.1", desk.point("5 s")[0] - desk.point("3 s")[0], 0)
    desk.click("Key.Easing")
    desk.click("EASE_IN")
    desk.click("1 s")
    desk.key("ctrl+c", "ctrl+v")
    desk.click("Key 0.0")
    desk.key(*["Right"] * 10, *["Left"] * 10)  # There and back over the key at 1 s, which must not be replaced.
    desk.click("Key 2.0")
    desk.key("Delete")
    desk.click("2 s")
    desk.picture("cutscene")

    saved = saved_scene(desk, scene)
    camera, position, rotation = saved["cutscenes"][0]["Tracks"]
    assert [key.get("Time", 0) for key in camera["Keys"]] == [0, 5, 1], camera
    assert camera["Keys"][0]["Rotation"] != camera["Keys"][1]["Rotation"], camera
    assert camera["Keys"][2]["Easing"] == "EASE_IN", camera
    assert position["Target"] == "Ground" and position["Keys"] == [{"Time": 3, "Value": [0, -4, 0]}], position
    assert not rotation.get("Keys"), rotation
    assert by_tag(saved)["Ground"]["Transform"]["Position"] == [0, -0.5, 0], "the preview was saved"
    desk.click("Track 1")
    desk.key("Delete")


def a_mission_is_made_and_triggers_are_placed(desk, scene):
    desk.menu("Tools", "Mission Editor")
    desk.click("Project tab")
    desk.click("Add a player")
    desk.click("New Mission")
    desk.type("First Job\n")
    desk.click("Edit mission script")
    desk.see("first_job")
    desk.click("Place box")
    desk.click("Scene picture", 0.25, 0.7)
    drag(desk, "Trigger +X", 30, 0)
    desk.click("Mission.TriggerAction")
    desk.click("TRIGGER_CUTSCENE")
    desk.click("Mission.CutsceneName")
    desk.type("int\n")
    desk.picture("mission")

    found = by_tag(saved_scene(desk, scene))
    assert found["First Job"]["Mission"]["MissionID"] == "first_job", found
    assert 'Cutscene.PlayAndWait("Intro")' in (scene.parent.parent / "missions/first_job.lua").read_text()
    box = found["Trigger"]["Mission"]
    assert box["CutsceneName"] == "Intro" and box["Size"][0] > 1.5 and box["Size"][1:] == [2, 1.5], box


def zones_are_drawn_and_territories_painted(desk, scene):
    desk.menu("Tools", "Zone and Gang Map")
    drag(desk, desk.point("Map picture", 0.2, 0.2), 120, 80)
    desk.click("Gangs")
    desk.click("Add a Gang")
    drag(desk, "Map picture", 120, 40)
    desk.enter("Gang.Name", "Owls")
    desk.click("Gang.Weapon")
    desk.type("shotg\n")
    desk.picture("map")

    saved = saved_scene(desk, scene)
    zone = by_tag(saved)["Zone"]["NamedZone"]
    assert zone["MinXZ"][0] < zone["MaxXZ"][0] and zone["MinXZ"][1] < zone["MaxXZ"][1] < 0, zone
    owners = [tile["Owner"] for tile in saved["gangs"]["Tiles"]]
    assert len(owners) > 1 and set(owners) == {"Owls"}, owners
    assert saved["gangs"]["Gangs"][0]["Weapon"] == "Shotgun", saved["gangs"]


def a_hud_is_laid_out(desk, scene):
    desk.menu("Tools", "UI Editor")
    desk.drag("Palette Health", shifted(desk.point("Screen's top left"), 60, 25))
    drag(desk, "Element's corner", 30, 6)
    desk.click("Palette Panel")
    desk.click("UI picture")
    desk.click("Palette Label")
    desk.click(shifted(desk.point("Screen's top left"), 40, 150))
    desk.drag("Element Label", "Element Panel")
    desk.click("4:3")
    desk.picture("interface")

    found = by_tag(saved_scene(desk, scene))
    bar = found["Health"]["UIElement"]
    assert bar["Anchor"] == "TOP_LEFT" and bar["Size"][0] > 190, bar
    assert found["Label"]["parent"] == found["Panel"]["id"], found


def the_sky_is_set(desk, scene):
    desk.click("Hour and weather")
    desk.click("Dusk")
    desk.click("Rain")
    desk.picture("sky")
    desk.key("Escape")
    assert saved_scene(desk, scene)["weather"] == {"Enabled": True, "State": "RAIN", "Hour": 17.75}
    desk.click("Hour and weather")
    desk.click("Back to a Fixed Sky")
    desk.key("Escape")
    assert not saved_scene(desk, scene)["weather"].get("Enabled")


def escape_cancels_a_drag_and_play_spoils_none(desk, scene):
    before = saved_scene(desk, scene)
    for key in ("Escape", "F5"):
        begin_drag(desk, "Element Panel", 30, 10)
        desk.key(key)
        desk.xdotool("mouseup", 1)
        assert (saved_scene(desk, scene) == before) == (key == "Escape"), key
    desk.click("Engine Stats tab")
    desk.see("Wanted level: 0 of")
    for row in ("Frames a second", "Frame time", "Entities", "Streaming", "Mission: None", "Active traffic"):
        desk.see(row)
    desk.picture("stats")


def every_tab_is_in_reach(desk):
    for editor in ("Script Editor", "Clip Editor", "Weapon Editor", "UI Editor"):
        desk.menu("Tools", editor)
    desk.box("UI picture")
    desk.picture("tabs")
    assert desk.box("Close UI")[2] < desk.box("Inspector tab")[0]


def all_is_undone_under_the_open_editors(desk, scene, first):
    desk.click("Cutscenes tab")
    desk.key(*["ctrl+z"] * 60)
    desk.box("New Cutscene")
    saved_scene(desk, scene)
    assert scene.read_bytes() == first, json.loads(scene.read_bytes())
    wait_for("the mission's file to go", lambda: not (scene.parent.parent / "missions/first_job.lua").exists())


def main(program, folder):
    with Desk(program, folder) as desk:
        root = desk.folder / "game"
        subprocess.run([program, "new", root, "--template", "empty"], check=True, stdout=subprocess.DEVNULL)
        scene = root / "scenes/main.json"
        first = scene.read_bytes()
        desk.start("edit", root)
        a_cutscene_is_keyed_and_previewed(desk, scene)
        a_mission_is_made_and_triggers_are_placed(desk, scene)
        zones_are_drawn_and_territories_painted(desk, scene)
        a_hud_is_laid_out(desk, scene)
        the_sky_is_set(desk, scene)
        escape_cancels_a_drag_and_play_spoils_none(desk, scene)
        every_tab_is_in_reach(desk)
        all_is_undone_under_the_open_editors(desk, scene, first)
        desk.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
