"""Input beyond each limit of docs/limits.md is refused in words that name it, within a cap on memory and time."""

import os
import re
import resource
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from limit_cases import CASES, Case, Elsewhere, write
from pages import ROOT

RUNS_HEAVY_CASES = "SPRAWL_HEAVY_LIMITS" in os.environ

# Processor time, which a busy machine does not stretch; and what is resident, since a sanitizer reserves terabytes.
MOST_SECONDS, MOST_MEGABYTES = (120, 4096) if RUNS_HEAVY_CASES else (20, 512)


def resident_megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * resource.getpagesize() >> 20


def run_capped(words, folder):
    """Gives the status and all that was said. Going beyond a cap ends it with a signal."""
    with tempfile.TemporaryFile() as said:
        process = subprocess.Popen([os.environ["SPRAWL"], *words], cwd=folder, stdout=said, stderr=said,
                                   env=os.environ | {"SPRAWL_CACHE": str(folder / ".cache")})
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        while process.poll() is None:
            if resident_megabytes(process) > MOST_MEGABYTES:
                process.kill()
            time.sleep(0.005)
        said.seek(0)
        return process.returncode, said.read().decode(errors="replace")


def cases_of(kind):
    return [(row, case) for row, cases in CASES.items() for case in cases if isinstance(case, kind)]


class Limits(unittest.TestCase):
    def test_the_page_and_the_cases_have_the_same_rows(self):
        rows = re.findall(r"^\| (.+?) \|", (ROOT / "docs/limits.md").read_text(), re.MULTILINE)
        self.assertEqual(rows[1:], list(CASES))

    def test_those_that_are_tried_elsewhere_still_are(self):
        for row, other in cases_of(Elsewhere):
            self.assertTrue(other.text in (ROOT / "tests" / other.file).read_text(), row)

    def test_each_is_refused_by_name(self):
        for row, case in cases_of(Case):
            if case.is_heavy != RUNS_HEAVY_CASES:
                continue
            with self.subTest(row=row, says=case.says), tempfile.TemporaryDirectory() as folder:
                for name, contents in case.files.items():
                    write(Path(folder, name), contents)
                status, said = run_capped(case.words, Path(folder))
                self.assertIn(status, (0, 1) if "left out" in said else (1, 2), said[-500:])
                self.assertRegex(said[:1000] + said[-1000:], rf"\b{re.escape(case.says)}(?!\d)")


if __name__ == "__main__":
    unittest.main()
