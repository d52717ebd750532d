"""Runs each benchmark beside its peer, in turn and several times, and prints the ratios.

Usage: compare.py [NAME...]. SPRAWL_PEERS names the folder with the peers' own workloads, and SPRAWL_ROUNDS
the number of turns.
"""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GODOT = Path(os.environ.get("SPRAWL_PEERS", ROOT.parent / "shared" / "peers")) / "godot" / "run.sh"
XVFB = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24"]
ROUNDS = int(os.environ.get("SPRAWL_ROUNDS", 5))

Figures = dict[str, float]


@dataclass(frozen=True)
class Goal:
    """One of our figures against the peer's. Ours may be at most `limit` times theirs."""

    label: str
    ours: str
    theirs: str
    limit: float


@dataclass(frozen=True)
class Workload:
    name: str
    goals: list[Goal]
    count: int | None = None
    draws: bool = False
    has_own_baseline: bool = False
    peer: list[str] = field(default_factory=list)  # Its command, if it is not Godot.
    godot: dict[str, str] = field(default_factory=dict)


WORKLOADS = [
    Workload("ecs", count=1_000_000, has_own_baseline=True, goals=[
        Goal("create, ns", "create_ns", "arrays_create_ns", 3),
        Goal("iterate, ns", "iterate_ns", "arrays_iterate_ns", 1.25),
        Goal("get in batches, ns", "get_ns", "arrays_get_ns", 5),
        Goal("get singly, ns", "get_singly_ns", "arrays_get_ns", 5),
        Goal("add and remove, ns", "add_remove_ns", "arrays_create_ns", 1.5),
        Goal("destroy, ns", "destroy_ns", "arrays_create_ns", 2),
    ]),
    Workload("city", count=20_000, draws=True, godot={"DRIVER": "GLES2"}, goals=[
        Goal("frame, ms", "mean_ms", "mean_ms", 1 / 3),
    ]),
    Workload("sprites", count=100_000, draws=True, godot={"DRIVER": "GLES2"}, goals=[
        Goal("frame, ms", "mean_ms", "mean_ms", 1 / 1.4),
    ]),
    Workload("vehicles", count=200, godot={"MODE": "godotphysics"}, goals=[
        Goal("tick, ms", "mean_ms", "mean_ms", 1 / 1.5),
    ]),
    Workload("crowd", count=5000, goals=[
        Goal("tick, ms", "mean_ms", "mean_ms", 1 / 20),
        Goal("tick with no models, ms", "no_models_ms", "mean_ms", 1 / 20),
    ]),
    Workload("scripts", count=10_000, goals=[
        Goal("tick, ms", "mean_ms", "mean_ms", 1 / 2),
    ]),
    Workload("animation", count=1000, has_own_baseline=True, goals=[
        Goal("posing against a whole tick, ms", "mean_ms", "tick_ms", 1 / 10),
    ]),
    Workload("sceneload", count=20_000, goals=[
        Goal("JSON, ms", "mean_ms", "total_ms", 1 / 2),
    ]),
    Workload("sceneload", count=20_000, godot={"MODE": "scn"}, goals=[
        Goal("cooked, ms", "cooked_ms", "total_ms", 1 / 5),
    ]),
    Workload("streaming", count=200_000, has_own_baseline=True, goals=[
        Goal("p99 against its 2 ms", "p99_ms", "allowed_ms", 1),
        Goal("8 km against 4, MB", "memory_at_end_mb", "memory_at_half_mb", 1.1),
    ]),
    Workload("traffic", count=10_000, peer=[sys.executable, str(ROOT / "bench" / "sumo.py")], goals=[
        Goal("a car's update, µs", "update_us", "update_us", 1 / 100),
    ]),
    Workload("population", count=1_000_000, has_own_baseline=True, goals=[
        Goal("mean against a quarter of a tick", "mean_ms", "allowed_mean_ms", 1),
        Goal("p99 against half a tick", "p99_ms", "allowed_p99_ms", 1),
        Goal("memory against its 300 MB", "peak_rss_mb", "allowed_mb", 1),
    ]),
    Workload("demo", draws=True, has_own_baseline=True, goals=[
        Goal("a frame against a fifteenth of a second", "mean_ms", "allowed_ms", 1),
    ]),
    Workload("busiest", draws=True, has_own_baseline=True, goals=[
        Goal("a frame against a fifteenth of a second", "mean_ms", "allowed_ms", 1),
    ]),
    Workload("startup", draws=True, godot={"DRIVER": "GLES2"}, goals=[
        Goal("first frame, ms", "mean_ms", "first_frame_ms", 1 / 2),
        Goal("memory, MB", "peak_rss_mb", "rss_mb", 1),
    ]),
    Workload("editor", draws=True, godot={"DRIVER": "GLES2"}, goals=[
        Goal("first frame, ms", "mean_ms", "first_frame_ms", 1 / 4),
        Goal("memory, MB", "peak_rss_mb", "rss_mb", 1),
    ]),
]


def run(command: list[str], settings: dict[str, str]) -> Figures:
    output = subprocess.run(command, env=os.environ | settings, stdout=subprocess.PIPE, text=True, check=True).stdout
    figures = json.loads(output.splitlines()[-1])
    return {key: value for key, value in figures.items() if isinstance(value, int | float)}


def run_ours(workload: Workload, count: int | None) -> Figures:
    command = [str(ROOT / "build" / "sprawl"), "bench", workload.name] + (["--count", str(count)] if count else [])
    return run(XVFB + command if workload.draws else command, {})


def run_peer(workload: Workload, ours: Figures) -> Figures:
    if workload.has_own_baseline:
        return ours
    if workload.peer:
        return run(workload.peer + [str(workload.count)], {})
    if not GODOT.exists():
        return {}
    return run(["sh", str(GODOT), workload.name, str(workload.count or "")], workload.godot)


def best(rounds: list[Figures], key: str) -> float | None:
    return min((figures[key] for figures in rounds if key in figures), default=None)


def ratio(share: float, goal: Goal) -> str:
    return f"{1 / share:.2f}x better" if goal.limit <= 1 else f"{share:.2f}x"


def describe(goal: Goal, ours: float, theirs: float) -> str:
    verdict = "reached" if ours <= goal.limit * theirs else "MISSED"
    return f"{theirs:>9.2f}  {ratio(ours / theirs, goal):>13}  {ratio(goal.limit, goal):>13}  {verdict}"


def print_scaling(workload: Workload, count: int, rounds: list[Figures]) -> None:
    tenth = run_ours(workload, count // 10)
    time, memory = ((best(rounds, key) or 0) / tenth[key] for key in ("mean_ms", "peak_rss_mb"))
    print(f"{workload.name:<10} ten times the work takes {time:.1f}x the time and {memory:.1f}x the memory")


def compare(workload: Workload) -> None:
    our_rounds: list[Figures] = []
    peer_rounds: list[Figures] = []
    for _ in range(ROUNDS):
        our_rounds.append(run_ours(workload, workload.count))
        peer_rounds.append(run_peer(workload, our_rounds[-1]))
    for goal in workload.goals:
        ours, theirs = best(our_rounds, goal.ours) or 0, best(peer_rounds, goal.theirs)
        result = describe(goal, ours, theirs) if theirs else f"  no peer: {GODOT} is missing"
        print(f"{workload.name:<10} {goal.label:<20} {ours:>9.2f} {result}", flush=True)
    if workload.count:
        print_scaling(workload, workload.count, our_rounds)


def main(names: list[str]) -> int:
    known = {workload.name: workload for workload in WORKLOADS}
    if unknown := [name for name in names if name not in known]:
        print(f"there is no workload {unknown[0]}; there are {', '.join(known)}", file=sys.stderr)
        return 2
    print(f"{'workload':<10} {'figure':<20} {'Sprawl':>9} {'peer':>9}  {'ratio':>13}  {'target':>13}")
    for name in names or known:
        for workload in WORKLOADS:
            if workload.name == name:
                compare(workload)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
