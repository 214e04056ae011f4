"""Many short calls on one live engine, changes of engine, a torus that returns shifted, and plots.

Each loop runs in a fresh process and times itself from its first step, so loading the engine counts
but starting Python does not. Golly's time is a whole `bgolly` process that prints the population at
every step.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.measure import GRIDWRIGHT, Row, run_process
from gridwright import life

ACORN_STEPS, GUN_STEPS, PLOT_SECONDS = 5300, 10**5, 3
TORUS, TORUS_STEPS, TORUS_SECONDS = (9001, 9007), 10**18, 1

LOOP = """
import time
from gridwright import life
pattern, total = {start}, 0
started = time.perf_counter()
for _ in range({steps}):
    pattern = pattern.advance({every})
    total += pattern.population
print(time.perf_counter() - started, total)
"""


def loop(start: str, steps: int, every: int = 1) -> tuple[float, int]:
    """The best seconds of five for so many calls, and the sum of their populations."""
    command = [sys.executable, "-c", LOOP.format(start=start, steps=steps, every=every)]
    runs = (run_process(command).stdout.split() for _ in range(5))
    return min((float(seconds), int(total)) for seconds, total in runs)


def golly_counts(name: str, steps: int, expected: int, algorithm: str, runs: int) -> float:
    """The best seconds to print each step's population. Their sum must be as expected."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pattern.rle")
        life.load(name).save(path)
        command = ["bgolly", "-a", algorithm, "-m", steps, "-i", 1, path]
        best = min(run_process(command) for _ in range(runs))
    lines = best.stdout.decode().replace(",", "").splitlines()[-steps:]
    if sum(int(line.partition(":")[2]) for line in lines) != expected:
        raise RuntimeError(f"Golly's populations of {name} differ from ours")
    return best.seconds


def single_steps() -> Iterator[Row]:
    ours, total = loop("life.load('acorn')", ACORN_STEPS)
    golly = ""
    if peers.has_golly():
        golly = f"; Golly {golly_counts('acorn', ACORN_STEPS, total, 'QuickLife', 3):.2f} s"
    work = f"Acorn, {ACORN_STEPS:,} × `p = p.advance(1)`, reading `p.population`"
    yield Row(work, f"{ours:.2f} s{golly}", seconds=ours)
    ours, _ = loop("life.soup(1024, 1024, seed=7, edge='wrap')", 256)
    yield Row("The same, 256 steps of a soup on a 1024² torus", f"{ours:.2f} s", seconds=ours)
    ours, _ = loop("life.load('gosper-gun')", 200, 4096)
    yield Row("A gun, 200 × 4,096 steps: tiles, then HashLife", f"{ours:.2f} s", seconds=ours)
    ours, _ = loop("life.soup(1024, 1024, seed=1)", 1, 10**9)
    yield Row("A 1024² soup, 10⁹ steps: tiles, then HashLife", f"{ours:.2f} s", seconds=ours)


def plots() -> Iterator[Row]:
    done = min(
        run_process([GRIDWRIGHT, "life", "plot", "gosper-gun", "--steps", GUN_STEPS])
        for _ in range(2)
    )
    work, seconds = "`life plot gosper-gun --steps 1e5`", done.seconds
    if peers.has_golly():
        total = sum(int(line.split(b",")[1]) for line in done.stdout.splitlines()[2:])
        golly = min(
            golly_counts("gosper-gun", GUN_STEPS, total, algorithm, 1)
            for algorithm in ("QuickLife", "HashLife")
        )
        yield Row(
            work,
            f"{seconds:.2f} s; Golly {golly:.2f} s",
            "ahead of Golly",
            seconds < golly,
            seconds,
        )
    else:
        yield Row(work, f"{seconds:.2f} s; {peers.NO_GOLLY}", seconds=seconds)
    done = run_process([GRIDWRIGHT, "life", "plot", "glider", "--steps", "1e400"])
    if not all(line.endswith(b",5") for line in done.stdout.splitlines()[1:]):
        raise RuntimeError("the glider's population is not always 5")
    work, seconds = "`life plot glider --steps 1e400`", done.seconds
    yield Row(work, f"{seconds:.2f} s", f"under {PLOT_SECONDS} s", seconds < PLOT_SECONDS, seconds)


def glider_on_a_torus() -> Row:
    width, height = TORUS
    options = ["--edge", "wrap", "--size", f"{width}x{height}", "--steps", TORUS_STEPS]
    runs = [run_process([GRIDWRIGHT, "life", "run", "glider", *options]) for _ in range(3)]
    move = TORUS_STEPS // 4
    expected = life.load("glider", edge="wrap", size=TORUS).shift(move, move)
    if any(life.parse(run.stdout.decode()).cells != expected.cells for run in runs):
        raise RuntimeError("the glider is in the wrong place")
    seconds = min(run.seconds for run in runs)
    return Row(
        f"A glider on a {width}×{height} torus, 10¹⁸ steps, whole command",
        f"{seconds:.2f} s",
        f"under {TORUS_SECONDS} s",
        seconds < TORUS_SECONDS,
        seconds,
    )


def rows() -> Iterator[Row]:
    yield from single_steps()
    yield glider_on_a_torus()
    yield from plots()
