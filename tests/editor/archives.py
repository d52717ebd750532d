"""RenderWare's archives and maps in the asset browser: PROGRAM FOLDER."""

import subprocess
import sys
from pathlib import Path

from driver import Desk, by_tag, make_project, saved_scene

TOWN = Path(__file__).resolve().parents[2] / "tools/maps/town.py"


def ask(desk, name, item):
    desk.click(f"Asset {name}", button=3)
    desk.click(item)


def enter(desk, *names):
    desk.click("Folder /")
    for name in names:
        ask(desk, name, "Open")


def a_model_is_found_in_an_img_and_placed(desk, root):
    desk.enter("Search assets", "tree")
    desk.see("Thumbnail tree.dff")
    desk.drag("Asset tree.dff", "Scene picture")
    tree = by_tag(saved_scene(desk, root / "scenes/main.json"))["tree"]
    assert tree["Mesh"]["FilePath"] == "old/models/town.img/tree.dff", tree
    desk.click("Asset tree.dff", button=3)
    desk.picture("archive_menu")
    desk.key("Escape")


def a_damaged_archive_says_so(desk):
    enter(desk, "cut.txd")
    desk.see("cut.txd: ")
    desk.picture("archive_damaged")


def import_map(desk):
    enter(desk, "old", "data", "maps")
    ask(desk, "town.ipl", "Import as a Scene")


def a_map_becomes_a_scene(desk):
    import_map(desk)
    desk.see("Imported scenes/town.json")
    enter(desk, "assets", "maps", "town")
    desk.see("Asset town.img")
    assert "Asset town.img.import" not in desk.widgets()
    import_map(desk)
    desk.click("Replace")
    ask(desk, "town.json", "Open")
    desk.see("Entity Westside")
    desk.picture("archive_map")


with Desk(*sys.argv[1:]) as the_desk:
    project = make_project(the_desk, [], {"cut.txd": "nonsense"})
    subprocess.run([sys.executable, "-B", TOWN, project / "old", "20"], check=True)
    the_desk.start("edit", project)
    a_model_is_found_in_an_img_and_placed(the_desk, project)
    a_damaged_archive_says_so(the_desk)
    a_map_becomes_a_scene(the_desk)
    the_desk.stop()
