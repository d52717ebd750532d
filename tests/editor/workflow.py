"""From the launcher to a saved game and back, with the mouse and the keyboard alone: PROGRAM FOLDER."""

import sys

from driver import Desk, by_tag, saved_scene, wait_for
from outside import write_bricks, write_hut

COMPONENT = "assets/lua_pipeline/components/Balloon.lua"
BALLOON = """
RegisterComponent{name = "Balloon", fields = {{name = "Speed", type = "float", default = 1}}, onUpdate = "Rise"}
function Rise(entity, dt, state)
    Entity.Translate(entity, 0, Entity.Get(entity, "Balloon").Speed * dt / 10, 0)
    state.ticks = (state.ticks or 0) + 1
    if state.ticks == 10 then Debug.Warn("rising at " .. Entity.Get(entity, "Balloon").Speed) end
end"""
STEPS = 10


def files_of(root):
    paths = (path for folder in ("assets", "scenes") for path in (root / folder).rglob("*"))
    return {str(path.relative_to(root)): path.read_bytes() for path in paths if path.is_file()}


def make_project(desk):
    (desk.folder / "home/Sprawl/Photos").mkdir(parents=True)
    desk.start("edit")
    desk.click("Empty")
    desk.enter("Project name", "Farm")
    desk.see("Entity Ground")
    desk.picture("1_project")
    return desk.folder / "home/Sprawl/Farm"


def import_file(desk, path):
    desk.menu("File", "Import Asset...")
    desk.type(f"{path}\n")
    desk.see("Thumbnail " + path.name)


def place_and_texture_a_model(desk):
    spot = desk.point("Scene picture", down=0.6)
    import_file(desk, write_hut(desk.folder / "downloads/hut.obj"))
    desk.picture("2_imported")
    desk.drag("Asset hut.obj", spot)
    desk.see("Entity hut")
    desk.picture("3_placed")
    import_file(desk, write_bricks(desk.folder / "downloads/bricks.png"))
    desk.drag("Asset bricks.png", (spot[0], spot[1] - 10))
    desk.picture("4_textured")


def add_a_light(desk):
    desk.menu("Create", "Point Light")
    desk.enter("Transform.Position[0]", "2")
    desk.picture("5_light")


def add_a_component(desk, root):
    desk.click("Import or make a file")
    desk.click("New Lua Component...")
    desk.type("Balloon\n")
    desk.see("Asset Balloon.lua")
    (root / COMPONENT).write_text(BALLOON)  # As the user's text editor would.
    desk.click("Entity hut")
    desk.click("Mesh")
    desk.click("Add Component")
    desk.type("balloon")
    desk.box("Balloon")
    desk.key("Return")
    desk.enter("Balloon.Speed", "3")
    desk.picture("6_component")


def play_and_stop(desk):
    desk.click("Play scene")
    desk.see("Game playing")
    wait_for("the component to run", lambda: "rising at 3" in desk.log())
    desk.picture("7_playing")
    desk.key("F8")
    desk.see("Play scene")
    desk.picture("8_stopped")


def check(scene):
    found = by_tag(scene)
    assert list(found) == ["Ground", "Camera", "hut", "Point Light"], found
    assert found["hut"]["Mesh"] == {"FilePath": "assets/models/hut.obj", "Texture": "assets/textures/bricks.png"}, found
    assert found["hut"]["Balloon"] == {"Speed": 3} and found["hut"]["Transform"]["Position"][1] == 0, found
    assert found["Point Light"]["Transform"]["Position"][0] == 2 and "PointLight" in found["Point Light"], found


def undo_and_redo_everything(desk, root, first, last):
    desk.key(*["ctrl+z"] * STEPS)
    saved_scene(desk, root / "scenes/main.json")
    desk.picture("9_undone")
    assert files_of(root) == first, list(files_of(root))
    desk.key(*["ctrl+y"] * STEPS)
    saved_scene(desk, root / "scenes/main.json")
    desk.see("Balloon.Speed")
    desk.picture("a_redone")
    assert files_of(root) == last, files_of(root)["scenes/main.json"]


def reopen(desk, root, last):
    desk.key("ctrl+q")
    desk.ended()
    assert "[ERROR]" not in desk.log() and "[ASSET]" not in desk.log(), desk.log()
    desk.start("edit")
    desk.see("Project Farm")
    assert "Project Photos" not in desk.widgets()
    desk.picture("b_launcher")
    (desk.folder / "elsewhere/Mill").mkdir(parents=True)
    (desk.folder / "elsewhere/Mill/project.json").write_text("{}")
    desk.click("Change...")
    desk.enter("File name", str(desk.folder / "elsewhere"))
    desk.see("Project Mill")
    desk.click("Project Farm")
    desk.click("Entity hut")
    desk.picture("c_reopened")
    saved_scene(desk, root / "scenes/main.json")
    assert files_of(root) == last
    desk.stop()
    assert "[ERROR]" not in desk.log() and "[WARN" not in desk.log(), desk.log()


with Desk(*sys.argv[1:]) as the_desk:
    project = make_project(the_desk)
    at_first = files_of(project)
    place_and_texture_a_model(the_desk)
    add_a_light(the_desk)
    add_a_component(the_desk, project)
    play_and_stop(the_desk)
    check(saved_scene(the_desk, project / "scenes/main.json"))
    at_last = files_of(project)
    undo_and_redo_everything(the_desk, project, at_first, at_last)
    reopen(the_desk, project, at_last)
