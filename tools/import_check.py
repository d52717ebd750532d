"""Feeds models to `sprawl info`, and fails unless each one loads or gets a refusal that names it.

sweep PROGRAM FOLDER...   every model as it is, with counts by format
damage PROGRAM FOLDER...  small models, damaged at random
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

FORMATS = {".gltf", ".glb", ".fbx", ".obj", ".dae"}
LARGEST_FUZZED = 200_000
AWKWARD_NUMBERS = [b"-1", b"0", b"1", b"7", b"65536", b"4294967295", b"1e38", b"1e999"]


def find_models(folders: list[Path]) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob("*")
                  if path.suffix.lower() in FORMATS and path.is_file())


def judge(program: Path, model: Path, cache: Path) -> tuple[str, str]:
    """Gives "loaded", "refused", "contained" (the importer crashed, and that was reported) or "FAULT"; and why."""
    environment = {**os.environ, "SPRAWL_CACHE": str(cache), "ASAN_OPTIONS": "exitcode=23",
                   "UBSAN_OPTIONS": "exitcode=23"}
    run = subprocess.run([program, "info", model], capture_output=True, env=environment, check=False, timeout=300)
    message = run.stderr.decode(errors="replace").strip()
    if run.returncode == 0 and "triangles" in json.loads(run.stdout):
        return "loaded", ""
    if run.returncode == 1 and model.name in message:
        return "contained" if "the importer" in message else "refused", message
    return "FAULT", f"{model}: status {run.returncode}: {message}"


def damage(original: bytes, dice: random.Random) -> bytes:
    if dice.random() < 0.2:
        return original[:dice.randrange(len(original))]
    data = bytearray(original)
    digits = [place for place, byte in enumerate(original) if byte in b"0123456789"]
    for _ in range(dice.randint(1, 4)):
        if digits and dice.random() < 0.7:
            place = dice.choice(digits)
            data[place:place + 1] = dice.choice(AWKWARD_NUMBERS)
        else:
            data[dice.randrange(len(data))] = dice.randrange(256)
    return bytes(data)


def damaged_copy(models: list[Path], seed: int, scratch: Path) -> Path:
    dice = random.Random(seed)
    model = dice.choice(models)
    for beside in model.parent.glob(f"{model.stem}*"):
        if beside.suffix in {".bin", ".mtl"}:
            shutil.copyfile(beside, scratch / beside.name)
    copy = scratch / f"seed-{seed}{model.suffix}"
    copy.write_bytes(damage(model.read_bytes(), dice))
    return copy


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["sweep", "damage"])
    parser.add_argument("program", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=2000, help="how many damaged files to try")
    parser.add_argument("--seed", type=int, default=0, help="the first one's seed")
    arguments = parser.parse_args()
    models = find_models(arguments.folders)
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        small = [model for model in models if 0 < model.stat().st_size <= LARGEST_FUZZED]
        seeds = range(arguments.seed, arguments.seed + arguments.count)
        is_sweep = arguments.job == "sweep"
        for model in models if is_sweep else (damaged_copy(small, seed, Path(scratch)) for seed in seeds):
            verdict, message = judge(arguments.program, model, Path(scratch) / "cache")
            counts[model.suffix.lower(), verdict] += 1
            if message and (is_sweep or verdict != "refused"):
                print(f"{verdict}: {message}", flush=True)
    for (suffix, verdict), count in sorted(counts.items()):
        print(f"{suffix:6} {verdict:10} {count}")
    return 1 if not counts or any(verdict == "FAULT" for _, verdict in counts) else 0


if __name__ == "__main__":
    sys.exit(main())
