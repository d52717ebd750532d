"""The Lua pipeline and C script editors: PROGRAM FOLDER."""

import sys

from driver import Desk, by_tag, make_project, saved_scene, wait_for

GATE = """-- Mine, with an \u00e9.
RegisterComponent({
    name = "Gate",
    fields = {
        { name = "Speed", type = "float", default = 2 }, -- Keep me.
    },
})
""".replace("\n", "\r\n").encode()


def save(desk, path):
    before = path.read_bytes()
    desk.key("ctrl+s")
    wait_for("the save", lambda: path.read_bytes() != before)
    return path.read_bytes()


def a_form_rewrites_one_value_and_the_scene_follows(desk, gate, scene, first):
    desk.click("Entity Door")
    desk.click("Edit in Pipeline")
    desk.click("Fields tab")
    desk.enter("Field.name", "Pace")
    desk.see("File Gate.lua *")
    desk.picture("pipeline-fields")
    assert save(desk, gate) == GATE.replace(b"Speed", b"Pace")
    desk.see("Gate.Pace")
    desk.click("Settings tab")
    desk.enter("Settings.name", "Portal")
    desk.picture("pipeline-settings")
    save(desk, gate)
    desk.see("Portal.Pace")
    assert by_tag(saved_scene(desk, scene))["Door"]["Portal"] == {"Pace": 7}
    desk.menu("Edit", "Undo")
    desk.see("Gate.Pace")
    desk.menu("Edit", "Undo")
    wait_for("the first bytes", lambda: gate.read_bytes() == GATE)
    desk.see("Gate.Speed")
    saved_scene(desk, scene)
    assert scene.read_bytes() == first


def code_is_typed_completed_checked_and_replaced(desk, gate):
    desk.click("Code tab")
    desk.key("ctrl+End")
    desk.type("if true then\n")
    desk.type("Debug.Lo")
    desk.see("Offer Debug.Log")
    desk.picture("pipeline-completion")
    desk.key("Tab")
    desk.type("1)\n")
    desk.see("'end' expected")
    desk.picture("pipeline-error")
    desk.type("end")
    desk.key("ctrl+h")
    desk.type("keep")
    desk.click("Replace with")
    desk.type("Hold")
    desk.picture("pipeline-find")
    desk.click("Replace All")
    assert save(desk, gate) == GATE.replace(b"Keep", b"Hold") + b"if true then\r\n    Debug.Log(1)\r\nend"


def the_api_is_listed_and_searched(desk):
    desk.menu("Help", "Show the Lua API Reference")
    desk.enter("Search the API", "SetLuaField")
    desk.box("Entity.SetLuaField")
    desk.click("Show API Reference")
    desk.click("Viewport tab")
    desk.click("Open the Lua Pipeline")
    desk.click("Code page", 0.9, 0.9)


def a_change_on_disk_waits_for_an_answer(desk, gate):
    desk.type(" ")
    desk.see("File Gate.lua *")
    gate.write_bytes(GATE)
    desk.click("Reload")
    desk.key("ctrl+Home")
    desk.click("Code page", 0.16, 0.02, times=2)
    desk.type("Ours")
    assert save(desk, gate) == GATE.replace(b"Mine", b"Ours")


def a_deleted_file_keeps_its_changes_and_play_saves_them(desk, gate):
    desk.key("ctrl+End")
    desk.type(" print('fresh code')")
    desk.click("File Gate.lua *", button=3)
    desk.click("Delete File")
    desk.see("File deleted")
    desk.key("F5")
    desk.see("Game playing")
    assert gate.read_bytes().endswith(b"print('fresh code')") and "fresh code" in desk.log()
    desk.key("F8")
    desk.see("Play scene")


def a_c_script_is_made_built_and_chosen(desk, scene, first):
    desk.menu("Tools", "Script Editor")
    desk.click("New C Script")
    desk.type("Rise\n")
    desk.see("File Rise.c")
    desk.type("oops\n")
    desk.key("ctrl+b")
    desk.see("Rise.c:1: error")
    desk.picture("scripts")
    desk.click("Script of the selection")
    desk.click("Rise")
    assert by_tag(saved_scene(desk, scene))["Door"]["Script"] == {"ScriptName": "Rise"}
    desk.menu("Edit", "Undo")
    saved_scene(desk, scene)
    assert scene.read_bytes() == first


def a_second_c_script_is_registered_by_the_first(desk):
    desk.click("New source")
    desk.type("Spin\n")
    desk.click("File Rise.c *")
    desk.drag(desk.point("Code scroll bar", 0.1), desk.point("Code scroll bar", 0.9))
    left, top, _, _ = desk.box("Code page")
    desk.click((left + 60, top + 4 * 19 + 9))
    desk.see("Ln 5, Col")
    assert int(desk.see("Ln 5, Col").split()[-1]) > 20


def quitting_asks_about_unsaved_code(desk, root):
    desk.click("Code page")
    desk.key("ctrl+Home", "shift+Down", "Delete", "ctrl+q")
    desk.see("Save Code?")
    desk.click("Save")
    desk.ended()
    assert (root / "scripts/Rise.c").read_text().startswith("#include")
    assert "register_Spin(game);" in (root / "scripts/Rise.c").read_text()


with Desk(*sys.argv[1:3]) as the_desk:
    path = "assets/lua_pipeline/components/Gate.lua"
    project = make_project(the_desk, [{"tag": "Door", "Gate": {"Speed": 7}}], {path: ""})
    (project / path).write_bytes(GATE)
    the_desk.start("edit", project)
    main_scene = project / "scenes/main.json"
    saved_scene(the_desk, main_scene)
    first_bytes = main_scene.read_bytes()
    a_form_rewrites_one_value_and_the_scene_follows(the_desk, project / path, main_scene, first_bytes)
    code_is_typed_completed_checked_and_replaced(the_desk, project / path)
    the_api_is_listed_and_searched(the_desk)
    a_change_on_disk_waits_for_an_answer(the_desk, project / path)
    a_deleted_file_keeps_its_changes_and_play_saves_them(the_desk, project / path)
    a_c_script_is_made_built_and_chosen(the_desk, main_scene, first_bytes)
    a_second_c_script_is_registered_by_the_first(the_desk)
    quitting_asks_about_unsaved_code(the_desk, project)
