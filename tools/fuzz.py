"""Runs libFuzzer on our readers, and fails on any finding. The inputs that reach new code are kept for the next run."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fuzz_samples import Sampler

LARGEST_SAMPLE = 100_000
MOST_WORDS = 500

# Many readers write a project for each input, which on a disk would take most of the time.
IN_MEMORY = Path("/dev/shm")

# A count that lies must not make a reader ask for more than this at once.
LARGEST_ALLOCATION_MB = 256


def gather_corpus(build: Path, reader: str, folders: list[Path], corpus: Path) -> list[bytes]:
    """Adds the samples to what earlier runs have left, and returns them."""
    with tempfile.TemporaryDirectory() as work:
        samples = list(Sampler(build / "sprawl", Path(work)).of(reader))
    samples += [path.read_bytes() for folder in folders for path in sorted(folder.rglob(f"*.{reader}"))]
    samples = [sample for sample in samples if len(sample) <= LARGEST_SAMPLE]
    corpus.mkdir(parents=True, exist_ok=True)
    for sample in samples:
        (corpus / hashlib.sha1(sample).hexdigest()).write_bytes(sample)
    return samples


def write_dictionary(samples: list[bytes], path: Path) -> None:
    """The commonest words of the samples: keys, names of enums, tags and keywords."""
    words = Counter(word for sample in samples for word in set(re.findall(rb"[A-Za-z_#][\w:.]{2,30}", sample)))
    marks = [b"null", b"\\\\u0000", b"\\xef\\xbb\\xbf", b"1e999"]
    path.write_bytes(b"".join(b'"%s"\n' % word for word in marks + [word for word, _ in words.most_common(MOST_WORDS)]))


def fuzz(build: Path, reader: str, folders: list[Path], seconds: int) -> bool:
    corpus = build / "corpus" / reader
    dictionary = corpus.with_suffix(".dict")
    write_dictionary(gather_corpus(build, reader, folders, corpus), dictionary)
    options = [f"-max_total_time={seconds}", f"-malloc_limit_mb={LARGEST_ALLOCATION_MB}", "-timeout=30",
               f"-dict={dictionary}", f"-artifact_prefix={build}/{reader}-", "-print_final_stats=1", "-entropic=0"]
    start = time.monotonic()
    with tempfile.TemporaryDirectory(dir=IN_MEMORY if IN_MEMORY.is_dir() else None) as home:
        own = {name: home for name in ("TMPDIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "SPRAWL_CACHE")}
        environment = {**os.environ, **own, "SPRAWL_READER": reader, "UBSAN_OPTIONS": "print_stacktrace=1"}
        result = subprocess.run([build / "tests/fuzzer", corpus, *options], env=environment,
                                capture_output=True, text=True, errors="replace")
    log = build / f"{reader}.log"
    log.write_text(result.stderr)
    runs = re.search(r"number_of_executed_units: (\d+)", result.stderr)
    verdict = "no finding" if result.returncode == 0 else f"FOUND something; see {log}"
    print(f"{reader}: {runs[1] if runs else 0} inputs in {time.monotonic() - start:.0f} s; {verdict}", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the fuzzer's build folder")
    parser.add_argument("readers", nargs="*", help="with none, all of them")
    parser.add_argument("--samples", type=Path, action="append", default=[])
    parser.add_argument("--seconds", type=int, default=600, help="for each reader")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_intermixed_args()
    build = options.build.resolve()
    known = subprocess.check_output([build / "tests/fuzzer"], text=True).split()
    if unknown := set(options.readers) - set(known):
        parser.error(f"there is no reader {min(unknown)}; there are {', '.join(known)}")
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda name: fuzz(build, name, options.samples, options.seconds),
                                options.readers or known))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
