"""What a build offers to its users, as data that a later build can be held to."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

Interface = dict[str, dict[str, Any]]

ENUM = re.compile(r"[A-Za-z_0-9]+(, [A-Z_0-9]+)+")
PREFIX = "[TELEMETRY]"


def output_of(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def describe_row(cells: list[str], has_default: bool) -> dict[str, Any]:
    """A scene leaves out what is as the default has it, so defaults are promised too."""
    facts: dict[str, Any] = {"default": cells[2]} if has_default else {}
    if ENUM.fullmatch(cells[1]):
        facts["values"] = dict.fromkeys(cells[1].split(", "), True)
    return facts


def read_reference(program: Path, page: str, interface: Interface) -> None:
    owner, has_default = "", False
    for line in output_of(program, "reference", page).splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if line.startswith("### "):
            owner = f"{page} {line[4:]}"
            interface.setdefault(owner, {})
        elif cells and cells[0] == "Field":
            has_default = "Default" in cells
        elif call := re.match(r"\| `([\w.]+)\((.*?)\)`", line):
            interface[f"function {call[1]}"] = {"arguments": re.findall(r"[\w.]+", call[2])}
        elif owner and cells and cells[0].startswith("`"):
            interface[owner][cells[0].strip("`")] = describe_row(cells, has_default)


def describe_interface(program: Path) -> Interface:
    """Every field, event, Lua function, editing command and option."""
    interface: Interface = {}
    for page in ("components", "lua", "commands"):
        read_reference(program, page, interface)
    for command in re.findall(r"^  (\w+) ", output_of(program, "--help"), re.MULTILINE):
        options = re.findall(r"^  (--[\w-]+)", output_of(program, command, "--help"), re.MULTILINE)
        interface[f"sprawl {command}"] = dict.fromkeys(options, True)
    return interface


def answers_to(program: Path, project: Path, requests: str) -> list[Any]:
    """Less what depends on the clock, and the wording of errors."""
    lines = output_of(program, "serve", project, given=requests).splitlines()
    messages = [json.loads(line.removeprefix(PREFIX)) for line in lines]
    return [{key: value for key, value in message.items() if key != "message"}
            for message in messages if message["type"] != "telemetry"]


def losses(old: Any, new: Any, place: str = "") -> list[str]:
    """Where `new` lacks or contradicts something of `old`. It may add keys, and items at the end of a list."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key, value in old.items()
                for loss in (losses(value, new[key], f"{place}/{key}") if key in new else [f"{place}/{key} is gone"])]
    if isinstance(old, list) and isinstance(new, list) and len(new) >= len(old):
        return [loss for i, value in enumerate(old) for loss in losses(value, new[i], f"{place}/{i}")]
    return [] if old == new else [f"{place} was {old!r}, and is {new!r}"]
