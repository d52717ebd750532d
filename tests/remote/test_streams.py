"""The pipes and the process: nothing is lost, nothing blocks, and nothing is left behind."""

import random
import signal
import subprocess
import threading
import time
import unittest

from engine import PATIENCE, PROGRAM, Case, Frame, line, memory


def is_yellow(red, green, blue):
    return (red, green, blue) == (255, 255, 0)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Streams(Case):
    def test_100000_drags_in_pieces_all_count_and_the_frame_shows_the_box(self):
        engine = self.start("--parent-id", "7", "--editor", "--vulkan", "--shm", self.shm)
        engine.say("resize", width=400, height=200)
        engine.say("create_entity", sprite=True)
        engine.say("select_entity", id=0)
        step = 2 ** -17
        data = line("translate_selected", dx=step, dy=-step / 4) * 100_000
        chance = random.Random(1)
        sent = 0
        while sent < len(data):
            size = chance.choice([1, 2, 7, 100, 3000, 9000])
            engine.write(data[sent:sent + size])
            sent += size
        self.assertEqual(engine.transform(0)["Position"], [100_000 * step, -25_000 * step, 0])
        columns, rows = zip(*Frame(engine, self.shm).find(is_yellow))
        for found, expected in [(min(columns), 226), (max(columns), 326), (min(rows), 31), (max(rows), 131)]:
            self.assertAlmostEqual(found, expected, delta=2)
        engine.run("edit.undo")
        self.assertEqual(engine.transform(0)["Position"], [0, 0, 0])

    def test_a_bad_line_gets_one_error_and_the_next_works(self):
        engine = self.start("serve")
        for bad, code in [
            (b"{", "syntax"), (b"\xff\xfe", "syntax"), (b"{}\0{}", "syntax"), (b"[" * 5000, None), (b"7", "type"),
            (b'{"action": "request_save"}', "type"), (line("é" * 99), "not_found"), (line("resize", width=9), None),
            (line("resize", width=0, height=9), "range"), (line("translate_selected", dx="far"), "type"),
            (line("entity.create", tga="x"), None), (line("entity.get", entity=4), "not_found"),
            (line("entity.create", gesture="a"), "type"), (line("load_scene", path="missing.json"), None),
            (line("frame.sync"), "conflict"), (b"x" * (40 << 20), "limit"),
        ]:
            engine.write(bad.rstrip(b"\n") + b"\r\n\n")
            [error] = engine.drain()
            self.assertEqual((error["type"], error["code"]), ("error", code or error["code"]), bad[:50])
        self.assertEqual(engine.run("entity.list")["entities"], [])

    def test_a_client_that_stops_reading_holds_nothing_up_and_loses_no_reply(self):
        engine = self.start("serve", "--shm", self.shm, listens=False)
        engine.write(line("notices.set", changes=True) + line("create_entity", name="n" * 100_000, sprite=True))
        engine.write(line("request_scene_tree") * 30 + line("select_entity", id=0))
        engine.write(line("translate_selected", dx=1e-9) * 2000)
        engine.write(line("update_component", id=0, component="spriterenderer", field="color", r=1, g=0, b=1, a=1))
        wait_until(lambda: memory(self.shm).exists() and b"\xff\x00\xff\xff" * 9 in memory(self.shm).read_bytes())
        engine.listen()
        kinds = [message["type"] for message in engine.drain() + engine.drain()]
        self.assertEqual((kinds.count("scene_tree"), kinds.count("entity_details")), (31, 1))
        self.assertIn(kinds.count("changed"), (2, 3))

    def test_commands_wait_once_the_queue_is_full(self):
        engine = self.start("serve", listens=False)
        scene = self.folder / "late.json"
        data = line("create_entity", name="n" * (1 << 20)) + line("request_scene_tree") * 70
        threading.Thread(target=engine.write, args=[data + line("scene.save", path=str(scene))]).start()
        time.sleep(3)
        self.assertFalse(scene.exists())
        engine.listen()
        self.assertEqual([engine.next()["type"] for _ in range(72)], ["scene_tree"] * 71 + ["reply"])
        self.assertTrue(scene.exists())

    def test_serve_answers_a_last_line_with_no_end_and_stops(self):
        result = subprocess.run([PROGRAM, "serve", "--shm", self.shm], input=line("request_scene_tree").strip(),
                                stdout=subprocess.PIPE, check=True, timeout=PATIENCE)
        self.assertIn(b'[TELEMETRY]{"type":"scene_tree","entities":[]}\n', result.stdout)
        self.assertFalse(memory(self.shm).exists())

    def test_stormings_engine_outlasts_its_input_and_ends_with_its_reader(self):
        engine = self.start("--shm", self.shm, listens=False)
        engine.process.stdin.close()
        for _ in range(2):
            while b'"type":"telemetry"' not in (text := engine.process.stdout.readline()):
                self.assertTrue(text)
        engine.process.stdout.close()
        self.assertEqual(engine.process.wait(PATIENCE), 0)
        self.assertFalse(memory(self.shm).exists())

    def test_shared_memory_is_private_and_goes_with_a_signal(self):
        for number, status in [(signal.SIGTERM, 0), (signal.SIGINT, 0), (signal.SIGHUP, 0),
                               (signal.SIGABRT, -signal.SIGABRT)]:
            memory(self.shm).touch(0o666)  # As a killed engine would leave it.
            engine = self.start("--shm", self.shm)
            engine.drain()
            facts = memory(self.shm).stat()
            self.assertEqual((facts.st_mode & 0o777, facts.st_size), (0o600, 3_686_400))
            self.assertIn("another program", self.sprawl("--shm", self.shm, status=1).stderr)
            engine.process.send_signal(number)
            self.assertEqual(engine.process.wait(PATIENCE), status)
            self.assertFalse(memory(self.shm).exists())


if __name__ == "__main__":
    unittest.main()
