"""Soups by the thousand: `life.fate` in a loop, and `life search` under symmetries.

Each time is a whole process with a warm cache. The loop's includes making its soups.
"""

import sys
from collections.abc import Iterator

from benchmarks.measure import GRIDWRIGHT, Row, run_process

FATES, SOUPS, SEED = 2000, 20_000, 4242
LEAST_SHARE = 0.2

LOOP = """
import sys
from concurrent.futures import ThreadPoolExecutor
from gridwright import life
soups, seed, threads = map(int, sys.argv[1:])
with ThreadPoolExecutor(threads) as pool:
    run = pool.map if threads > 1 else map
    fates = run(life.fate, [life.soup(16, 16, seed=seed + index) for index in range(soups)])
    print(sum(fate.lifespan or 0 for fate in fates))
"""


def fates(threads: int) -> Row:
    # A rare soup needs kernels that the others do not, so the first run may have to compile.
    done = min(run_process([sys.executable, "-c", LOOP, FATES, SEED, threads]) for _ in range(3))
    measured = f"{done.seconds:.2f} s; their lifespans add up to {int(done.stdout):,}"
    work = f"`life.fate` on {FATES:,} soups, {'one thread' if threads == 1 else 'two threads'}"
    return Row(work, measured, seconds=done.seconds)


def search_seconds(*options: str) -> float:
    command = [GRIDWRIGHT, "life", "search", "--seed", SEED, "--threads", 1, *options, "--soups"]
    run_process([*command, 100])
    return run_process([*command, SOUPS]).seconds


def rows() -> Iterator[Row]:
    yield fates(1)
    yield fates(2)
    plain = search_seconds()
    work = f"`life search`, {SOUPS:,} soups of C1, one thread"
    yield Row(work, f"{SOUPS / plain:,.0f} a second", seconds=plain)
    for symmetry in ("C2_4", "D8_4"):
        seconds = search_seconds("--symmetry", symmetry)
        measured = f"{SOUPS / seconds:,.0f} a second, {plain / seconds:.2f}× C1"
        met = plain / seconds >= LEAST_SHARE
        yield Row(f"The same under {symmetry}", measured, f"{LEAST_SHARE}× C1", met, seconds)
