"""The clip and weapon editors: PROGRAM FOLDER."""

import sys

from driver import Desk, by_tag, make_project, saved_scene, wait_for


def a_clip_is_cut_by_its_handles(desk, scene, first):
    desk.menu("Tools", "Clip Editor")
    desk.see("No model")
    desk.click("Entity Guard")
    desk.click("New Clip")
    desk.type("punch\n")
    desk.drag("Start handle", desk.point("Timeline", 0.3))
    desk.drag("End handle", desk.point("Timeline", 0.7))
    desk.click("Timeline", 0.5)
    desk.picture("clips")
    scrubbed = desk.see("Frame 1")
    desk.click("Play the clip")
    wait_for("the clip to play", lambda: scrubbed not in desk.widgets())
    desk.click("Pause the clip")
    [clip] = by_tag(saved_scene(desk, scene))["Guard"]["Mesh"]["CreatedClips"]
    assert clip["Source"] == "punch" and 0 < clip["StartFrame"] < clip["EndFrame"], clip
    desk.xdotool("mousemove", *desk.point("Start handle"), "mousedown", 1)
    desk.move(*desk.point("Timeline", 0.1))
    desk.key("Escape")
    desk.xdotool("mousemove", *desk.point("Timeline", 0.5), "mouseup", 1)
    desk.enter("Clip.Name", "Jab")
    assert by_tag(saved_scene(desk, scene))["Guard"]["Mesh"]["CreatedClips"] == [clip | {"Name": "Jab"}]
    desk.click("Entity Player")
    desk.click("Add Its Mesh")
    desk.see("New Clip")
    desk.key(*["ctrl+z"] * 5)
    desk.click("Entity Guard")
    saved_scene(desk, scene)
    assert scene.read_bytes() == first


def a_weapon_is_placed_by_its_gizmo(desk, scene, first):
    desk.menu("Tools", "Weapon Editor")
    desk.see("Weapon clip")
    x, y = desk.point("Middle handle")
    desk.drag((x, y), (x + 20, y - 20))
    desk.picture("weapon")
    offsets = by_tag(saved_scene(desk, scene))["Guard"]["Inventory"]["WeaponAnimOffsets"]
    assert list(offsets) == ["aim"] and 0 < max(map(abs, offsets["aim"]["Position"])) < 0.3, offsets
    desk.key("ctrl+z")
    saved_scene(desk, scene)
    assert scene.read_bytes() == first


def play_or_deleting_in_the_middle_of_a_drag_is_harmless(desk, scene, first):
    desk.see("Pick a clip")
    x, y = desk.point("Middle handle")
    desk.xdotool("mousemove", x, y, "mousedown", 1)
    desk.key("F5")
    desk.xdotool("mouseup", 1)
    desk.see("Game playing")
    desk.key("F8")
    desk.see("Play scene")
    desk.click("Weapon tab")
    desk.see("Weapon clip")
    desk.xdotool("mousemove", x, y, "mousedown", 1)
    desk.key("Delete")
    desk.xdotool("mousemove", x + 20, y, "mouseup", 1)
    desk.see("No character")
    desk.key("ctrl+z")
    saved_scene(desk, scene)
    assert scene.read_bytes() == first


with Desk(*sys.argv[1:3]) as the_desk:
    project = make_project(the_desk, [{"tag": "Guard", "Mesh": {"FilePath": "builtin:police"}, "Inventory": {}},
                                      {"tag": "Player", "GtaCharacter": {}, "ThirdPersonController": {}}])
    main_scene = project / "scenes/main.json"
    the_desk.start("edit", project)
    saved_scene(the_desk, main_scene)
    first_bytes = main_scene.read_bytes()
    a_clip_is_cut_by_its_handles(the_desk, main_scene, first_bytes)
    a_weapon_is_placed_by_its_gizmo(the_desk, main_scene, first_bytes)
    play_or_deleting_in_the_middle_of_a_drag_is_harmless(the_desk, main_scene, first_bytes)
    the_desk.stop()
