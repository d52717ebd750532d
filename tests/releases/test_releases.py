"""What was written against each release, or stored by it, still works. CTest names the program in SPRAWL."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent.parent / "tools"))

from promises import answers_to, describe_interface, losses, output_of  # noqa: E402

PROGRAM = Path(os.environ["SPRAWL"])


class Release:
    """The tests of one folder, which a subclass names."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.project = Path(shutil.copytree(self.folder / "project", self.scratch / "project"))

    def test_no_field_default_function_command_or_option_has_gone(self):
        promised = json.loads((self.folder / "interface.json").read_text())
        self.assertEqual(losses(promised, describe_interface(PROGRAM)), [])

    def test_the_project_passes_its_check_and_its_lua_test(self):
        output_of(PROGRAM, "check", self.project)
        self.assertIn("1 passed", output_of(PROGRAM, "test", self.project))

    def test_the_scene_is_rewritten_with_all_that_it_had(self):
        scene = self.project / "scenes/main.json"
        output_of(PROGRAM, "convert", scene, scene)
        for old in (self.folder / "project/scenes").rglob("*.json"):
            before = json.loads(old.read_text())
            del before["version"]
            after = json.loads((self.project / old.relative_to(self.folder / "project")).read_text())
            self.assertEqual(losses(before, after), [])

    def test_the_save_and_the_dump_hold_all_that_was_done(self):
        check = ["--headless", "--script", self.folder / "after_loading.lua"]
        output_of(PROGRAM, "play", self.project, "--load", "1", *check)
        output_of(PROGRAM, "play", self.project, "--load", "1", "--headless", "--script", self.folder / "kept.lua")
        output_of(PROGRAM, "play", self.project, "--scene", self.folder / "dump.json", *check)

    def test_the_protocol_gives_the_same_answers(self):
        promised = [json.loads(line) for line in (self.folder / "answers.jsonl").read_text().splitlines()]
        given = answers_to(PROGRAM, self.project, (self.folder / "requests.jsonl").read_text())
        self.assertEqual(losses(promised, given), [])

    def test_the_c_program_builds_and_plays(self):
        built = self.scratch / "program"
        subprocess.run([*os.environ["SPRAWL_CC"].split(), "-Werror", self.folder / "program.c", "-o", built,
                        "-I", HERE.parent.parent / "include", "-L", PROGRAM.parent, "-lsprawl",
                        "-Xlinker", "-rpath", "-Xlinker", PROGRAM.parent], check=True)
        self.assertEqual(output_of(built, self.project), "45 3.0 7\n")


class Losses(unittest.TestCase):
    def test_additions_are_none_and_changes_are(self):
        self.assertEqual(losses({"a": [1, {"b": 2}]}, {"a": [1, {"b": 2, "c": 3}, 4], "d": 5}), [])
        self.assertEqual(losses({"a": [1, 2], "b": 3}, {"a": [1, 7]}), ["/a/1 was 2, and is 7", "/b is gone"])


for release in HERE.glob("*/interface.json"):
    name = f"Release {release.parent.name}"
    globals()[name] = type(name, (Release, unittest.TestCase), {"folder": release.parent})

if __name__ == "__main__":
    unittest.main()
