"""Asking about a pattern: matching and envelopes against python-lifelib, and hard fates.

Each side of a race is a fresh process that times only the call, so lifelib's memo starts empty.
"""

import json
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks import peers
from benchmarks.measure import GRIDWRIGHT, ROOT, Row, run_process
from benchmarks.peers import GOLLY_PATTERNS, Timing

ROUNDS = 3
GALAXY = GOLLY_PATTERNS / "HashLife" / "metapixel-galaxy.mc.gz"
OSCILLATORS = GOLLY_PATTERNS / "Life" / "Oscillators"

_TIMED = """
import time
{setup}
started = time.perf_counter()
population = ({call}).population
print(time.perf_counter() - started, population)
"""
_OURS = "from gridwright import life\nlife.load('acorn').advance(9999)\n"
_LIFELIB = "import functools, lifelib\ntree = lifelib.load_rules('b3s23').lifetree(n_layers=1)\n"


def timed(setup: str, call: str) -> Timing:
    done = run_process([sys.executable, "-c", _TIMED.format(setup=setup, call=call)])
    seconds, population = done.stdout.splitlines()[-1].split()
    return Timing(float(seconds), int(population))


def race(work: str, ours: tuple[str, str], theirs: tuple[str, str], most: int | None) -> Row:
    runners = {"ours": partial(timed, _OURS + ours[0], ours[1])}
    if peers.has_lifelib():
        runners["lifelib"] = partial(timed, _LIFELIB + theirs[0], theirs[1])
    best = peers.race(ROUNDS, **runners)
    seconds = best["ours"].seconds
    if "lifelib" not in best:
        return Row(work, f"{seconds:.3f} s; {peers.NO_LIFELIB}", seconds=seconds)
    ratio = seconds / best["lifelib"].seconds
    measured = f"{seconds:.3f} s, {ratio:.2f}× lifelib's {best['lifelib'].seconds:.3f} s"
    return Row(work, measured, f"within {most}×", ratio <= most if most else None, seconds)


def rows() -> Iterator[Row]:
    for name, rle in ("blocks", "2o$2o!"), ("eaters of one orientation", "2o$obo$2bo$2b2o!"):
        yield race(
            f"`match`: all {name} in metapixel-galaxy",
            (f"p = life.load({str(GALAXY)!r})", f"p.match(life.parse({rle!r}))"),
            (f"p = tree.load({str(GALAXY)!r})", f"p.match({rle!r}, halo='3o$3o$3o!')"),
            most=2,
        )
    yield race(
        "`envelope` of the R-pentomino, 1103 steps",
        ("p = life.load('r-pentomino')", "p.envelope(1103)"),
        (
            "p = tree.pattern('b2o$2o$bo!')",
            "functools.reduce(lambda e, _: (e[0] | e[1][1], e[1][1]), range(1103), (p, p))[0]",
        ),
        most=None,
    )
    for arguments in (
        [ROOT / "tests" / "data" / "life" / "three-oscillators.rle"],
        [OSCILLATORS / "billiard-table.rle"],
        [OSCILLATORS / "low-period.rle"],
        ["r-pentomino", "--steps", "1e9"],
    ):
        command = [GRIDWRIGHT, "life", "info", *arguments, "--json"]
        done = min(run_process(command) for _ in range(ROUNDS))
        kind = json.loads(done.stdout)["fate"]["kind"]
        work = f"`life info {' '.join(getattr(word, 'name', word) for word in arguments)}`"
        yield Row(work, f"{done.seconds:.2f} s; {kind}", "settles", kind == "settles", done.seconds)
