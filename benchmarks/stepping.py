"""Many short calls on one live engine, changes of engine, and a torus that returns shifted.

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

ACORN_STEPS = 5300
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


def golly_acorn(expected: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "acorn.rle")
        life.load("acorn").save(path)
        runs = [run_process(["bgolly", "-m", ACORN_STEPS, "-i", 1, path]) for _ in range(3)]
    lines = runs[0].stdout.decode().replace(",", "").splitlines()[-ACORN_STEPS:]
    if sum(int(line.partition(":")[2]) for line in lines) != expected:
        raise RuntimeError("Golly's populations of the acorn differ from ours")
    return min(run.seconds for run in runs)


def single_steps() -> Iterator[Row]:
    ours, total = loop("life.load('acorn')", ACORN_STEPS)
    golly = f"; Golly {golly_acorn(total):.2f} s" if peers.has_golly() else ""
    work = f"Acorn, {ACORN_STEPS:,} × `p = p.advance(1)`, reading `p.population`"
    yield Row(work, f"{ours:.2f} s{golly}", seconds=ours)
    ours, _ = loop("life.soup(1024, 1024, seed=7, edge='wrap')", 256)
    yield Row("The same, 256 steps of a soup on a 1024² torus", f"{ours:.2f} s", seconds=ours)
    ours, _ = loop("life.load('gosper-gun')", 200, 4096)
    yield Row("A gun, 200 × 4,096 steps: tiles, then HashLife", f"{ours:.2f} s", seconds=ours)
    ours, _ = loop("life.soup(1024, 1024, seed=1)", 1, 10**9)
    yield Row("A 1024² soup, 10⁹ steps: tiles, then HashLife", f"{ours:.2f} s", seconds=ours)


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
