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


def a_form_rewrites_one_value_and_the_inspector_follows(desk, gate):
    desk.click("Entity Door")
    desk.click("Edit in Pipeline")
    desk.click("Fields tab")
    desk.enter("Field.name", "Pace")
    desk.see("File Gate.lua *")
    desk.picture("pipeline-fields")
    assert save(desk, gate) == GATE.replace(b"Speed", b"Pace")
    desk.see("Gate.Pace")
    desk.click("Settings tab")
    desk.picture("pipeline-settings")
    desk.click("Edit")
    desk.click("Undo")
    wait_for("the first bytes", lambda: gate.read_bytes() == GATE)
    desk.see("Gate.Speed")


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


def a_change_on_disk_waits_for_an_answer(desk, gate):
    desk.type(" ")
    desk.see("File Gate.lua *")
    gate.write_bytes(GATE)
    desk.click("Reload")
    desk.key("ctrl+Home")
    desk.click("Code page", 0.16, 0.02, times=2)
    desk.type("Ours")
    assert save(desk, gate) == GATE.replace(b"Mine", b"Ours")


def a_c_script_is_made_built_and_chosen(desk, root):
    scene = root / "scenes/main.json"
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


def quitting_asks_about_unsaved_code(desk, root):
    desk.click("Code page")
    desk.key("ctrl+Home", "shift+Down", "Delete", "ctrl+q")
    desk.see("Save Code?")
    desk.click("Save")
    desk.ended()
    assert (root / "scripts/Rise.c").read_text().startswith("#include")


with Desk(*sys.argv[1:3]) as the_desk:
    path = "assets/lua_pipeline/components/Gate.lua"
    project = make_project(the_desk, [{"tag": "Door", "Gate": {}}], {path: ""})
    (project / path).write_bytes(GATE)
    the_desk.start("edit", project)
    a_form_rewrites_one_value_and_the_inspector_follows(the_desk, project / path)
    code_is_typed_completed_checked_and_replaced(the_desk, project / path)
    a_change_on_disk_waits_for_an_answer(the_desk, project / path)
    a_c_script_is_made_built_and_chosen(the_desk, project)
    quitting_asks_about_unsaved_code(the_desk, project)
