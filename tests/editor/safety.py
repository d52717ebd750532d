"""No lost work: PROGRAM FOLDER."""

import json
import sys

from driver import Desk, by_tag, make_project, saved_scene, wait_for


def autosaves(desk):
    return list((desk.folder / "data/sprawl/recovery").glob("*.json"))


def a_kill_leaves_work_that_the_next_start_offers_back(desk, root, scene):
    before = scene.read_bytes()
    desk.start("edit", root)
    desk.menu("Create", "Sphere")
    wait_for("an autosave", lambda: any("Sphere" in path.read_text() for path in autosaves(desk)))
    desk.editor.kill()
    desk.editor.wait()
    assert scene.read_bytes() == before

    desk.start("edit", root)
    desk.click("Not Now")
    desk.stop()
    desk.start("edit", root)
    desk.see("Restore Unsaved Work?")
    desk.picture("restore")
    desk.click("Restore")
    desk.see("Entity Sphere")
    assert "Sphere" in by_tag(saved_scene(desk, scene))
    wait_for("the autosave to go", lambda: not autosaves(desk))


def a_change_on_disk_is_noticed(desk, scene):
    scene.write_text(json.dumps({"entities": [{"tag": "Theirs"}]}))
    desk.see("Changed on Disk")
    desk.click("Keep Mine")
    desk.see("main.json *")
    desk.see("Entity Sphere")
    scene.write_text(json.dumps({"entities": [{"tag": "Newer"}]}))
    desk.click("Reload")
    desk.see("Entity Newer")


def a_failed_save_is_shown_and_keeps_the_editor_open(desk, root, scene):
    desk.menu("Create", "Torus")
    scene.parent.rename(root / "aside")
    scene.parent.write_text("in the way")
    desk.key("ctrl+q")
    desk.click("Save")
    desk.see("scenes")
    wait_for("the error", lambda: "[ERROR]" in desk.log())
    assert desk.editor.poll() is None
    scene.parent.unlink()
    (root / "aside").rename(scene.parent)
    desk.click("Keep Mine")


def nothing_is_dropped_without_a_question(desk, root):
    desk.key("ctrl+n")
    desk.see("Save Changes?")
    desk.picture("question")
    desk.key("Escape")
    desk.see("Entity Torus")
    desk.key("o")
    desk.picture("save_as")
    desk.enter("File name", "second")
    wait_for("the new file", (root / "scenes/second.json").exists)
    desk.key("i")
    desk.click("main.json", times=2)
    desk.see("/ main.json")
    desk.menu("Create", "Camera")
    desk.key("ctrl+q")
    desk.click("Don't Save")
    desk.ended()
    assert not autosaves(desk)


def being_told_to_end_keeps_the_work_too(desk, root):
    desk.start("edit", root)
    desk.menu("Create", "Water")
    desk.stop()
    desk.start("edit", root)
    desk.click("Discard")
    wait_for("the autosave to go", lambda: not autosaves(desk))
    desk.stop()


with Desk(*sys.argv[1:]) as the_desk:
    project = make_project(the_desk, [{"tag": "Ground", "Mesh": {}}])
    main_scene = project / "scenes/main.json"
    a_kill_leaves_work_that_the_next_start_offers_back(the_desk, project, main_scene)
    a_change_on_disk_is_noticed(the_desk, main_scene)
    a_failed_save_is_shown_and_keeps_the_editor_open(the_desk, project, main_scene)
    nothing_is_dropped_without_a_question(the_desk, project)
    being_told_to_end_keeps_the_work_too(the_desk, project)
