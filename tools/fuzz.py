"""Runs libFuzzer on our readers, each from the files of its kind among the samples, and fails on any finding."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LARGEST_SAMPLE = 100_000

# A count that lies must not make a reader ask for more than this at once.
LARGEST_ALLOCATION_MB = 256


def gather_corpus(reader: str, samples: list[Path], corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    for folder in samples:
        for number, path in enumerate(sorted(folder.rglob(f"*.{reader}"))):
            if path.stat().st_size <= LARGEST_SAMPLE:
                shutil.copyfile(path, corpus / f"{folder.name}-{number}-{path.name}")


def fuzz(program: Path, reader: str, samples: list[Path], seconds: int) -> bool:
    corpus = program.parent / "corpus" / reader
    gather_corpus(reader, samples, corpus)
    options = [f"-max_total_time={seconds}", f"-malloc_limit_mb={LARGEST_ALLOCATION_MB}", "-timeout=20",
               f"-artifact_prefix={program.parent}/{reader}-", "-print_final_stats=1"]
    environment = {**os.environ, "SPRAWL_READER": reader, "UBSAN_OPTIONS": "print_stacktrace=1"}
    result = subprocess.run([program, corpus, *options], env=environment,
                            capture_output=True, text=True, errors="replace")
    runs = re.search(r"number_of_executed_units: (\d+)", result.stderr)
    verdict = "no finding" if result.returncode == 0 else "FOUND:\n" + result.stderr[-6000:]
    print(f"{reader}: {runs[1] if runs else 0} inputs in up to {seconds} s; {verdict}", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("readers", nargs="*", help="with none, all of them")
    parser.add_argument("--samples", type=Path, action="append", default=[])
    parser.add_argument("--seconds", type=int, default=300, help="for each reader")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_intermixed_args()
    readers = options.readers or subprocess.check_output([options.program], text=True).split()
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda name: fuzz(options.program, name, options.samples, options.seconds), readers))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
