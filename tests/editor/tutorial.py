"""Follows docs/tutorial.md step by step, and plays what that makes: PROGRAM FOLDER PICTURES.

With no PICTURES it only checks that the page's Lua loads, which is quick enough for every test run.
"""

import re
import subprocess
import sys
import time
from pathlib import Path

from driver import Desk, by_tag, saved_scene, wait_for

HERE = Path(__file__).resolve().parent
COMPONENT, MISSION = re.findall(r"```lua\n(.*?)```", (HERE / "../../docs/tutorial.md").read_text(), re.DOTALL)
COMPONENT_FILE, MISSION_FILE = "assets/lua_pipeline/components/Fuel.lua", "missions/drive_home.lua"
PICTURE = "Scene picture"
LARGEST_PICTURE = 200_000


def pipe(data, *commands):
    for command in commands:
        data = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
    return data


def keep(png, path):
    path.write_bytes(pipe(png, ["pngquant", "--speed", "1", "--floyd=0.4", "--strip", "-"]))
    assert path.stat().st_size < LARGEST_PICTURE, path


def photograph(desk, path, settles=1.5):
    desk.move(desk.size[0] - 1, desk.size[1] - 1)
    time.sleep(settles)
    screen = (desk.folder / "Xvfb_screen0").read_bytes()
    keep(pipe(screen, ["xwdtopnm", "-quiet"], ["pamdepth", "255"], ["pnmtopng"]), path)


def scroll_to(desk, label, over):
    """Turns the wheel to the bottom of a panel."""
    desk.move(*desk.point(over))
    desk.xdotool("click", "--repeat", 20, "--delay", 10, 5)
    desk.box(label)


def type_file(desk, code, path):
    """The editor does the indenting, and must arrive at what the page has."""
    desk.key("ctrl+a")
    for line in code.splitlines():
        desk.type(line.strip() + "\n")
    desk.key("ctrl+s")
    wait_for(f"the page's Lua in {path.name}", lambda: path.read_text() == code)


def a_town(desk, pictures):
    desk.click("Empty")
    desk.enter("Project name", "Homeward")
    desk.menu("Tools", "Road Editor")
    desk.click("Draw")
    scroll_to(desk, "New road.TreeSpacing", "New roads")
    desk.enter("New road.TreeSpacing", "18")
    for corner in (0.27, 0.25), (0.73, 0.25), (0.78, 0.72), (0.22, 0.72), (0.27, 0.25):
        desk.click(PICTURE, *corner)
    desk.click(PICTURE, 0.5, 0.155)
    desk.click(PICTURE, 0.5, 0.88)
    desk.menu("Tools", "Traffic Editor")
    desk.click("Signals")
    desk.click(max(desk.point("Junction 0"), desk.point("Junction 1"), key=lambda point: point[1]))
    photograph(desk, pictures / "roads.png")


def a_house(desk, pictures):
    desk.menu("Tools", "Interior Editor")
    desk.click("Layout")
    desk.click("Furnished home")
    desk.click("Create Interior")
    desk.see("Home view")
    photograph(desk, pictures / "interior.png")
    desk.click("Place House")
    desk.click(PICTURE, 0.565, 0.29)
    for place in (0.43, 0.3), (0.425, 0.43), (0.415, 0.58), (0.58, 0.48):
        desk.create_at("Building", *place)


def a_player_and_a_car(desk):
    desk.create_at("Player", 0.527, 0.73)
    desk.create_at("Car", 0.51, 0.67)


def a_fuel_gauge(desk, root, pictures):
    desk.menu("Tools", "UI Editor")
    desk.drag("Palette Bar", (desk.point("UI picture")[0], desk.point("Screen's top left")[1] + 11))
    desk.menu("Tools", "Lua Pipeline")
    desk.click("New component")
    desk.type("Fuel\n")
    desk.see("File Fuel.lua")
    desk.click("Fill the window")
    desk.click("Code page")
    type_file(desk, COMPONENT, root / COMPONENT_FILE)
    photograph(desk, pictures / "component.png")
    desk.click("Fill the window")
    desk.click("Hierarchy tab")
    desk.click("Entity Car")
    scroll_to(desk, "Add Component", "Transform")
    desk.click("Add Component")
    desk.type("Fuel\n")
    desk.click("Fuel.Gauge")
    desk.click("Bar")


def a_mission(desk, root, pictures):
    desk.click("Viewport tab")
    desk.menu("Tools", "Cutscene Editor")
    desk.click("New Cutscene")
    desk.click("Key View")
    desk.click("4 s")
    desk.menu("View", "Back to the Start")
    desk.click("Key View")
    desk.drag("1 s", "3 s")
    photograph(desk, pictures / "cutscene.png")
    desk.click("4 s")
    desk.menu("Tools", "Mission Editor")
    desk.click("Place sphere")
    desk.click(PICTURE, 0.5, 0.45)
    desk.click("New Mission")
    desk.type("Drive Home\n")
    desk.click("Edit mission script")
    desk.see("File drive_home.lua")
    type_file(desk, MISSION, root / MISSION_FILE)


def the_keyboard_starts_it(desk, root):
    rows = by_tag(saved_scene(desk, root / "scenes/main.json"))
    assert rows["Car"]["Fuel"]["Gauge"] == rows["Bar"]["id"] and "Junction" in rows["Traffic lights 1"], rows
    desk.click("Engine Stats tab")
    desk.key("F5")
    desk.see("F1 frees the mouse")
    desk.xdotool("keydown", "w")
    desk.see("Stage: opening")
    desk.xdotool("keyup", "w")
    desk.see("Objective: Get in the car.")
    desk.key("f")
    desk.see("Objective: Drive home.")
    desk.key("F8")


def a_script_finishes_it(desk, root, pictures):
    """Steering by the keyboard would depend on the frame rate."""
    subprocess.run([desk.program, "check", root], check=True)
    subprocess.run([desk.program, "play", root, "--headless", "--size", "1280x720", "--quality", "high", "--script",
                    HERE / "tutorial_player.lua"], check=True, env=desk.environment)
    for name in "playing.png", "passed.png":
        keep((root / name).read_bytes(), pictures / name)


def follow(program, folder, pictures):
    with Desk(program, folder) as desk:
        root = desk.folder / "home/Sprawl/Homeward"
        desk.start()
        a_town(desk, pictures)
        a_house(desk, pictures)
        a_player_and_a_car(desk)
        a_fuel_gauge(desk, root, pictures)
        a_mission(desk, root, pictures)
        the_keyboard_starts_it(desk, root)
        desk.stop()
        assert "rror" not in desk.log(), desk.log()
        a_script_finishes_it(desk, root, pictures)
    print(f"The tutorial's game was made and played to its end. It is in {root}")


def check_lua(program, folder):
    root = Path(folder) / "game"
    subprocess.run([program, "new", root, "--template", "empty"], check=True)
    for name, code in (COMPONENT_FILE, COMPONENT), (MISSION_FILE, MISSION):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(code)
    subprocess.run([program, "check", root], check=True)
    reference = (HERE / "../../docs/reference/lua.md").read_text()
    for call in re.findall(r"\b[A-Z]\w+\.[A-Z]\w+", COMPONENT + MISSION):
        assert f"`{call}(" in reference, f"the tutorial calls {call}, which the API lacks"


if __name__ == "__main__":
    if len(sys.argv) > 3:
        follow(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
    else:
        check_lua(*sys.argv[1:])
