"""An engine in another process, for the protocol's tests. CTest names the program in SPRAWL."""

import json
import os
import queue
import subprocess
import tempfile
import threading
import unittest
import uuid
from pathlib import Path

PROGRAM = os.environ["SPRAWL"]
PREFIX = b"[TELEMETRY]"
PATIENCE = 200


def line(action, **arguments):
    return json.dumps({"type": "command", "action": action, **arguments}).encode() + b"\n"


class Engine:
    """Its log is merged into its output, as Storming's editor has it."""

    def __init__(self, *words, listens=True):
        self.process = subprocess.Popen([PROGRAM, *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT)
        self.lines = queue.Queue()
        self.log = []
        if listens:
            self.listen()

    def listen(self):
        def read():
            for text in self.process.stdout:
                self.lines.put(text)
            self.lines.put(None)
        threading.Thread(target=read, daemon=True).start()

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def next(self, with_telemetry=False):
        while (text := self.lines.get(timeout=PATIENCE)) is not None:
            if not text.startswith(PREFIX):
                self.log.append(text)
            elif (message := json.loads(text[len(PREFIX):]))["type"] != "telemetry" or with_telemetry:
                self.last_line = text
                return message
        raise EOFError(b"".join(self.log).decode())

    def drain(self):
        """All that it has to say to what has been written."""
        self.write(line("selection.get", request="end"))
        messages = []
        while (message := self.next()).get("request") != "end":
            messages.append(message)
        return messages

    def say(self, action, **arguments):
        self.write(line(action, **arguments))
        return self.drain()

    def run(self, action, **arguments):
        reply = self.say(action, request=1, **arguments)[-1]
        assert reply["type"] == "reply", reply
        return reply["result"]

    def transform(self, number):
        return self.run("entity.get", entity=number, all=True)["Transform"]


class Frame:
    def __init__(self, engine, name):
        facts = engine.run("frame.sync")
        self.width, self.height = facts["width"], facts["height"]
        self.bytes = memory(name).read_bytes()
        assert len(self.bytes) == self.width * self.height * 4

    def at(self, x, y):
        """In the metres of a 2D scene."""
        first = 4 * (int((1 + y) * self.height / 2) * self.width + int((self.width + x * self.height) / 2))
        return tuple(self.bytes[first:first + 4])

    def find(self, is_wanted):
        """The column and row of each such pixel, from the bottom left."""
        pixels = zip(self.bytes[0::4], self.bytes[1::4], self.bytes[2::4])
        return [(i % self.width, i // self.width) for i, pixel in enumerate(pixels) if is_wanted(*pixel)]


def memory(name):
    return Path("/dev/shm" + name)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.shm = "/sprawl_test_" + uuid.uuid4().hex
        self.addCleanup(memory(self.shm).unlink, missing_ok=True)

    def start(self, *words, **options):
        engine = Engine(*words, **options)
        self.addCleanup(self.stop, engine.process)
        return engine

    def stop(self, process):
        if process.poll() is None:
            process.terminate()
            self.assertEqual(process.wait(PATIENCE), 0)
        process.stdin.close()

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(contents if isinstance(contents, str) else json.dumps(contents))
        return str(path)

    def sprawl(self, *words, status=0):
        result = subprocess.run([PROGRAM, *words], capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, status, result.stderr)
        return result
