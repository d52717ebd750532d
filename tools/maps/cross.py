"""Makes up a RenderWare town, imports it with an empty cache, and drives across it."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from town import INSTANCES_PER_BLOCK, write_town


def run(title: str, command: list[str | Path], cache: Path) -> None:
    start = time.monotonic()
    with subprocess.Popen(command, env={**os.environ, "SPRAWL_CACHE": str(cache)}) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{title} failed")
    print(f"{title}: {time.monotonic() - start:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of processor time, "
          f"{usage.ru_maxrss / 1024:.0f} MB at most", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sprawl", type=Path)
    parser.add_argument("instances", type=int)
    arguments = parser.parse_args()
    sprawl = arguments.sprawl.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        town, project, cache = (Path(scratch, name) for name in ("town", "project", "cache"))
        side = write_town(town, arguments.instances)
        print(f"{side * side * INSTANCES_PER_BLOCK} instances", flush=True)
        subprocess.run([sprawl, "new", project, "--template", "empty"], check=True, stdout=subprocess.DEVNULL)
        run("import", [sprawl, "import", town, "--into", project], cache)
        script = Path(__file__).with_name("drive.lua")
        run("drive", [sprawl, "play", project / "scenes/town.json", "--headless", "--script", script], cache)


if __name__ == "__main__":
    main()
