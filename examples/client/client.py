"""A client for `sprawl serve` (docs/protocol.md). Run alone, it stacks crates, lets them fall and takes a picture:

    python3 examples/client/client.py build/sprawl crates.png
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

PREFIX = b"[TELEMETRY]"

Message = dict[str, Any]


class CommandError(Exception):
    """The engine refused a command, and changed nothing."""


class Sprawl:
    """An engine in another process. `on_notice` hears whatever it sends that is not a reply."""

    def __init__(self, *command: str, on_notice: Callable[[Message], None] = lambda message: None) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.on_notice = on_notice
        self.last_request = 0

    def __enter__(self) -> "Sprawl":
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.communicate()

    def run(self, action: str, /, **arguments: object) -> Message:
        """Runs a command, and returns its result."""
        assert self.process.stdin and self.process.stdout
        self.last_request += 1
        command = {"type": "command", "action": action, "request": self.last_request, **arguments}
        self.process.stdin.write(json.dumps(command).encode() + b"\n")
        self.process.stdin.flush()
        for line in self.process.stdout:
            if not line.startswith(PREFIX):
                continue
            message = json.loads(line.removeprefix(PREFIX))
            if message["type"] == "error":
                raise CommandError(message["message"])
            if message["type"] == "reply":
                return dict(message["result"])
            self.on_notice(message)
        raise EOFError("the engine has ended")


def add_box(engine: Sprawl, tag: str, position: list[float], size: list[float], **components: object) -> None:
    transform = {"Position": position, "Scale": size}
    parts = {"Transform": transform, "Mesh": {"FilePath": "builtin:cube"}, "BoxCollider": {}}
    engine.run("entity.create", tag=tag, components=parts | components)


def main(program: str, picture: str) -> None:
    with Sprawl(program, "serve") as engine:
        add_box(engine, "Ground", [0, -0.5, 0], [30, 1, 30])
        for level in range(6):
            look = {"FilePath": "builtin:cube", "Color": [0.8, 0.3 + 0.08 * level, 0.15]}
            add_box(engine, "Crate", [0.35 * level, 0.5 + 1.1 * level, 0], [1, 1, 1], Mesh=look, RigidBody={})
        eye = {"Transform": {"Position": [2, 4, 9], "Rotation": [-18, 0, 0]}, "Camera": {}}
        engine.run("entity.create", tag="Eye", components=eye)
        engine.run("play.step", ticks=80)
        print(engine.run("view.screenshot", path=str(Path(picture).resolve()))["path"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
