"""Exporting from the editor, and its crashes: PROGRAM FOLDER."""

import shlex
import subprocess
import sys

from driver import PATIENCE, Desk, make_project

TRAP = """#include <sprawl/sprawl.h>
#include <stdlib.h>
static int ticks;
static void trap(sp_game *game, sp_entity entity, double dt, void *user) {
    if (++ticks == 5 && sp_entity_find_by_tag(sp_game_world(game), "Torus").generation) abort();
}
void sp_register_scripts(sp_game *game) { sp_game_register_script(game, "Trap", trap, NULL, NULL); }
"""


def the_button_saves_and_exports_or_says_why_not(desk, root):
    desk.menu("Create", "Sphere")
    desk.click("Export the game")
    desk.enter("Export folder", str(desk.folder))
    desk.see("was not exported")
    for x in (10, 20):  # The dialog takes two frames to find its size.
        desk.move(x, 300)
    desk.click("Browse...")
    desk.see("Choose")
    desk.key("Escape")
    desk.see("Export folder")
    desk.picture("export")
    assert "the project is in this folder" in desk.log()
    desk.enter("Export folder", "../shipped")
    desk.see("Exported ")
    desk.picture("exported")
    assert "Sphere" in (desk.folder / "shipped/game-data/project/scenes/main.json").read_text()
    subprocess.run([desk.folder / "shipped" / root.name, "--headless"], env=desk.environment, check=True)


def a_crash_in_play_replays_with_the_unsaved_scene(desk):
    desk.menu("Create", "Torus")
    desk.click("Play scene")
    assert desk.editor.wait(PATIENCE) == -6, desk.log()
    [report] = (desk.folder / "data/sprawl/crashes").glob("*/report.txt")
    assert str(report) in desk.log()
    desk.picture("crashed")
    command = next(line for line in report.read_text().splitlines() if line.startswith("Replay: "))
    again = subprocess.run([*shlex.split(command)[1:], "--headless"], env=desk.environment, capture_output=True)
    assert again.returncode == -6, again.stderr


with Desk(*sys.argv[1:]) as the_desk:
    project = make_project(the_desk, [{"tag": "Ground", "Script": {"ScriptName": "Trap"}}], {"scripts/trap.c": TRAP})
    the_desk.start("edit", project)
    the_button_saves_and_exports_or_says_why_not(the_desk, project)
    a_crash_in_play_replays_with_the_unsaved_scene(the_desk)
