"""Runs the traffic workload in SUMO, and prints its figures as one line of JSON.

Usage: sumo.py CARS. The streets are those of `sprawl bench traffic`: 200 m blocks, two lanes each way, and lights.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

CARS_A_JUNCTION = 10_000 / 900
SECONDS = 120
STREETS_A_ROUTE = 15
NO_SCHEMAS = ["--xml-validation", "never"]


def make_grid(path: Path, side: int) -> None:
    subprocess.run(["netgenerate", "--grid", f"--grid.number={side}", "--grid.length=200", "--default.lanenumber=2",
                    "--default-junction-type=traffic_light", "--no-turnarounds", "-o", str(path), *NO_SCHEMAS],
                   check=True, stdout=subprocess.DEVNULL)


def read_exits(path: Path) -> dict[str, list[str]]:
    """The streets that each street leads to."""
    exits: dict[str, list[str]] = {}
    for link in ElementTree.parse(path).getroot().iter("connection"):
        if not link.attrib["from"].startswith(":"):
            exits.setdefault(link.attrib["from"], []).append(link.attrib["to"])
    return exits


def write_routes(path: Path, exits: dict[str, list[str]], cars: int) -> None:
    chance = random.Random(1)
    streets = sorted(exits)
    routes = ElementTree.Element("routes")
    for number in range(cars):
        route = [chance.choice(streets)]
        while len(route) < STREETS_A_ROUTE:
            route.append(chance.choice(exits[route[-1]]))
        car = ElementTree.SubElement(routes, "vehicle", id=str(number), depart="0", departPos="random_free",
                                     departLane="best")
        ElementTree.SubElement(car, "route", edges=" ".join(route))
    ElementTree.ElementTree(routes).write(path)


def figure(report: str, label: str) -> float:
    found = re.search(rf"{label}: ([\d.]+)", report)
    if not found:
        raise SystemExit(f"SUMO printed no {label}:\n{report}")
    return float(found[1])


def main(cars: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        grid, routes = Path(folder) / "grid.net.xml", Path(folder) / "cars.rou.xml"
        make_grid(grid, max(round((cars / CARS_A_JUNCTION) ** 0.5), 2))
        write_routes(routes, read_exits(grid), cars)
        report = subprocess.run(["sumo", "-n", str(grid), "-r", str(routes), f"--end={SECONDS}", "--no-step-log",
                                 "--no-warnings", "--duration-log.statistics", *NO_SCHEMAS],
                                check=True, stdout=subprocess.PIPE, text=True).stdout
    updates = figure(report, "UPS")
    print(json.dumps({"cars": figure(report, "Running"), "updates_a_second": updates, "update_us": 1e6 / updates}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
