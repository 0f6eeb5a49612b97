"""Runs thud beside each peer, alternating, and prints medians and ratios as Markdown.

Usage: bench.py BUILD [ROW ...]
Exits with 1 if two programs disagree on an answer.
"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCENE = [str(HERE.parent / "scenes" / "block.ini"), "solver.preset=converged"]
# The block starts 1 cm above the floor, at the speed that the tutorial's fall gives it.
IMPACT = [*SCENE, "body.center=0 -0.34", "body.velocity=0 -5.1"]
CUBE = [str(HERE.parent / "studies" / "scenes" / "cube.ini")]
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

Sample = dict[str, float]
Program = Callable[[], Sample]


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str
    ratio: str
    notes: str = ""


def run(command: list[str], environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        command, env=os.environ | (environment or {}), capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def program(command: list[str], environment: dict[str, str] | None = None) -> Program:
    def sample() -> Sample:
        pairs = (word.split("=") for word in run(command, environment).splitlines()[-1].split())
        return {name: float(value) for name, value in pairs}

    return sample


def alternate(rounds: int, *programs: Program) -> list[Sample]:
    """The median of everything that each program reports."""
    samples = [[each() for each in programs] for _ in range(rounds)]
    return [
        {name: statistics.median(sample[name] for sample in column) for name in column[0]}
        for column in zip(*samples)
    ]


def require_same(what: str, ours: float, theirs: float, tolerance: float) -> None:
    if not math.isclose(ours, theirs, rel_tol=tolerance):
        sys.exit(f"The answers differ: {what} is {ours!r} against {theirs!r}.")


def duration(seconds: float) -> str:
    unit, size = next((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("ns", 1e-9)) if seconds >= s)
    return f"{seconds / size:.3g} {unit}"


def speedup(work: str, ours: Sample, name: str, peer: Sample, notes: str = "") -> Row:
    ratio = f"{peer['seconds'] / ours['seconds']:.3g} times faster"
    theirs = f"{name}: {duration(peer['seconds'])}"
    return Row(work, duration(ours["seconds"]), theirs, ratio, notes)


def block(build: Path, mode: str, grid: str, *overrides: str) -> list[str]:
    return [str(build / "bench" / "block"), mode, *SCENE, f"body.grid={grid}", *overrides]


def against_getfem(build: Path, columns: int, rows: int, rounds: int) -> Row:
    """GetFEM runs with one thread and with all, and its better time counts."""
    getfem = [sys.executable, str(HERE / "getfem_block.py"), str(columns), str(rows)]
    programs = (
        program(block(build, "reuse", f"{columns} {rows}")),
        program(getfem, ONE_THREAD),
        program(getfem),
    )
    first = alternate(1, *programs[:2])
    require_same("the elastic energy", first[0]["elastic"], first[1]["elastic"], 1e-6)
    ours, *peers = alternate(rounds, *programs)
    peer = min(peers, key=lambda sample: sample["seconds"])
    return speedup(f"Tutorial scene, {columns}x{rows}", ours, "GetFEM", peer)


def against_refactoring(build: Path) -> Row:
    ours, plain = alternate(
        3,
        program(block(build, "reuse", "200 160")),
        program(block(build, "refactor", "200 160"), ONE_THREAD),
    )
    require_same("the elastic energy", ours["elastic"], plain["elastic"], 1e-6)
    require_same("the energy lost", ours["loss"], plain["loss"], 1e-6)
    notes = f"At 200x160, Newton iterations: {ours['iterations']:g} with reuse, "
    notes += f"{plain['iterations']:g} without."
    return speedup("Tutorial scene, 200x160", ours, "refactoring", plain, notes)


def against_chipmunk(build: Path) -> Row:
    ours, peer = alternate(
        9, *(program([str(build / "bench" / "ball"), name]) for name in ("thud", "chipmunk"))
    )
    require_same("thud's first apex", ours["apex"], ours["exact_apex"], 1e-12)
    require_same("Chipmunk's first apex", peer["apex"], ours["apex"], 0.1)
    notes = "Ball: " + "; ".join(
        f"{name} sinks {1e3 * sample['penetration']:.3g} mm and misses the first apex by "
        f"{1e3 * abs(sample['apex'] - sample['exact_apex']):.2g} mm"
        for name, sample in (("thud", ours), ("Chipmunk2D", peer))
    )
    return speedup("Ball, a tick", ours, "Chipmunk2D", peer, notes + ".")


def exact_contact(build: Path) -> Row:
    exact = program(block(build, "reuse", "40 32", "floor.contact=exact"))
    stiff = program(block(build, "reuse", "40 32", "floor.stiffness=1e13"))
    require_same("the limit of stiff springs", exact()["elastic"], stiff()["elastic"], 1e-6)
    ours, penalty = alternate(15, exact, program(block(build, "reuse", "40 32")))
    ratio = ours["seconds"] / penalty["seconds"]
    peer = f"penalty: {duration(penalty['seconds'])}"
    times = f"{ratio:.2f} times the time"
    return Row("Exact contact, 40x32", duration(ours["seconds"]), peer, times)


def gate(build: Path) -> Row:
    (ours,) = alternate(15, program(block(build, "gate", "40 32")))
    share = ours["gate"] / ours["seconds"]
    whole = f"whole run: {duration(ours['seconds'])}"
    return Row("The gate, 40x32", duration(ours["gate"]), whole, f"{share:.1%}")


def file_output(build: Path) -> Row:
    def command() -> Sample:
        with tempfile.TemporaryDirectory(dir=build) as folder:
            path = Path(folder) / "run.h5"
            start = time.perf_counter()
            run([str(build / "thud"), "run", *SCENE, "body.grid=100 80", "-o", str(path)])
            return {"seconds": time.perf_counter() - start, "bytes": path.stat().st_size}

    ours, alone = alternate(11, command, program(block(build, "reuse", "100 80")))
    extra = ours["seconds"] / alone["seconds"] - 1
    return Row(
        "`thud run` to HDF5, 100x80",
        duration(ours["seconds"]),
        f"solve alone: {duration(alone['seconds'])}",
        f"{extra:.0%} more",
        f"`thud run` is timed from start to exit, with {ours['bytes'] / 1e6:.0f} MB synced.",
    )


def scaling(build: Path, scene: list[str], grids: list[tuple[int, ...]]) -> Row:
    lines = ["| Grid | Unknowns | Ten steps of impact | Newton iterations | Peak memory |"]
    lines.append("|---|---|---|---|---|")
    for grid in grids:
        sides = [str(side) for side in grid]
        settings = [f"body.grid={' '.join(sides)}", "time.steps=10"]
        ours = program([str(build / "bench" / "block"), "reuse", *scene, *settings])()
        name, time_taken = "x".join(sides), duration(ours["seconds"])
        lines.append(
            f"| {name} | {len(grid) * math.prod(grid):,} | {time_taken} | "
            f"{ours['iterations']:g} | {ours['bytes'] / 1e6:.0f} MB |"
        )
    memory = f"{ours['bytes'] / 1e9:.2f} GB"
    return Row(f"{name}, ten steps", time_taken, "", memory, "\n".join(lines))


ROWS: dict[str, Callable[[Path], Row]] = {
    "small": lambda build: against_getfem(build, 10, 8, 15),
    "medium": lambda build: against_getfem(build, 40, 32, 3),
    "large": against_refactoring,
    "ball": against_chipmunk,
    "exact": exact_contact,
    "gate": gate,
    "output": file_output,
    "scaling": lambda build: scaling(build, IMPACT, [(n, n) for n in (88, 175, 350, 700)]),
    "cubes": lambda build: scaling(build, CUBE, [(n, n, n) for n in (16, 26, 41)]),
}


def main(build: Path, names: list[str]) -> None:
    if not set(names) <= set(ROWS):
        sys.exit(f"The rows are: {' '.join(ROWS)}")
    print("| Work | thud | Peer | Result |\n|---|---|---|---|", flush=True)
    notes = []
    for name in names or ROWS:
        row = ROWS[name](build)
        print(f"| {row.work} | {row.ours} | {row.peer} | {row.ratio} |", flush=True)
        notes += [row.notes] if row.notes else []
    print("", "\n\n".join(notes), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
