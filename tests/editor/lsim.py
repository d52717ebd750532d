"""An L-SIM project in the launcher and the editor: PROGRAM FOLDER."""

import json
import subprocess
import sys

from driver import Desk, wait_for

ENTITIES = [
    {"tag": "Crate", "Mesh": {"Color": [1, 0.5, 0.2]}},
    {"tag": "Lamp", "Transform": {"Position": [1, 2, 2]}, "PointLight": {}},
]


def make_lsim_project(desk):
    root = desk.folder / "town"
    (root / "config").mkdir(parents=True)
    (root / "config/config.json").write_text(json.dumps({"defaults": {"version": "v1.0"}}))
    source = root / "source.json"
    source.write_text(json.dumps({"entities": ENTITIES}))
    subprocess.run([desk.program, "convert", source, root / "town.lsim"], check=True)
    source.unlink()
    return root


def o_adds_the_extension_and_i_loads(desk, root):
    desk.start("edit", root)
    desk.click("Entity Crate")
    desk.picture("lsim_open")
    desk.key("o")
    desk.enter("File name", "second")
    wait_for("the new file", (root / "second.lsim").exists)
    assert (root / "second.lsim").read_bytes() == (root / "town.lsim").read_bytes()
    desk.key("i")
    desk.click("town.lsim", times=2)
    desk.see("/ town.lsim")


def what_the_file_cannot_hold_is_not_dropped_unseen(desk):
    desk.menu("Create", "Torus")
    desk.key("ctrl+s")
    desk.see("Saved town.lsim")
    desk.menu("Create", "Camera")
    desk.key("ctrl+s")
    desk.see("town.lsim * (saved in part)")
    desk.picture("lsim_in_part")
    desk.click("Export the game")
    desk.enter("Export folder", "../shipped")
    wait_for("the refusal", lambda: "Not exported: town.lsim cannot hold" in desk.log())
    desk.key("Escape")
    desk.key("ctrl+q")
    desk.click("Save")
    wait_for("the warning", lambda: "town.lsim cannot hold Camera" in desk.log())
    desk.see("Go On")
    desk.picture("lsim_warning")
    desk.click("Go On")
    desk.ended()


def the_launcher_opens_it_again(desk):
    desk.start("edit")
    desk.picture("lsim_launcher")
    desk.click(desk.see("town"))
    desk.see("Entity Torus")
    desk.picture("lsim_again")


def json_keeps_what_the_file_cannot_hold(desk, root):
    desk.menu("Create", "Camera")
    desk.key("ctrl+q")
    desk.click("Save")
    desk.click("As JSON")
    desk.see("File name")
    desk.click("Save")
    desk.ended()
    assert '"Camera"' in (root / "town.json").read_text()


with Desk(*sys.argv[1:]) as the_desk:
    project = make_lsim_project(the_desk)
    o_adds_the_extension_and_i_loads(the_desk, project)
    what_the_file_cannot_hold_is_not_dropped_unseen(the_desk)
    the_launcher_opens_it_again(the_desk)
    json_keeps_what_the_file_cannot_hold(the_desk, project)
