"""Loops over small patterns, against python-lifelib.

Each side is a fresh process that has loaded its engines and times only the loop. No collision comes
twice, so lifelib cannot answer from its memo. `stepping` has a loop whose time includes loading.
"""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks import peers
from benchmarks.measure import Row, run_process
from benchmarks.peers import Timing

ROUNDS = 3

_OURS = """
from gridwright import life
life.load("acorn").advance(9999)
parse = life.parse
turned = lambda p: p.rotate(1)
mirrored = lambda p: p.flip("x")
"""
_LIFELIB = """
import lifelib
parse = lifelib.load_rules("b3s23").lifetree(n_layers=1).pattern
turned = lambda p: p.transform("rcw")
mirrored = lambda p: p.transform("flip_x")
"""
_TIMED = """
import time
glider, r_pentomino, acorn = map(parse, ["bo$2bo$3o!", "b2o$2o$bo!", "bo$3bo$2o2b3o!"])
{setup}
total, started = 0, time.perf_counter()
{loop}
print(time.perf_counter() - started, total)
"""

_JOINS = """
for x in range(40):
    for y in range(25):
        three = glider | turned(glider).shift(10 + x, y) | mirrored(glider).shift(-10 - y, x)
        total += three.population
"""
_ENVELOPE = """
envelope = phase = r_pentomino
for _ in range(1103):
    phase = phase.advance(1)
    envelope = envelope | phase
total = envelope.population
"""
# The second glider flies south-west or north-west, across the path of the first.
_PAIRS = """
pairs = [
    glider | other.shift(x, y)
    for phase in map(glider.advance, range(4))
    for other, top in ((mirrored(phase), -5), (turned(turned(phase)), 10))
    for x in range(10, 20)
    for y in range(top, top + 10)
]
"""
_COLLISIONS = """
for pair in pairs:
    total += pair.advance(256).population
"""
_SINGLE_STEPS = """
for _ in range(5300):
    acorn = acorn.advance(1)
    total += acorn.population
"""


def timed(script: str) -> Timing:
    seconds, total = run_process([sys.executable, "-c", script]).stdout.splitlines()[-1].split()
    return Timing(float(seconds), int(total))


def race(work: str, loop: str, calls: int, setup: str = "") -> Row:
    script = _TIMED.format(setup=setup, loop=loop)
    runners = {"ours": partial(timed, _OURS + script)}
    if peers.has_lifelib():
        runners["lifelib"] = partial(timed, _LIFELIB + script)
    best = peers.race(ROUNDS, **runners)
    each = {name: f"{timing.seconds / calls * 1e6:.0f} µs" for name, timing in best.items()}
    peer = f"lifelib {each['lifelib']}" if "lifelib" in each else peers.NO_LIFELIB
    return Row(work, f"{each['ours']}; {peer}", seconds=best["ours"].seconds)


def rows() -> Iterator[Row]:
    yield race("Three gliders shifted, turned and joined", _JOINS, 1000)
    yield race("A step of the R-pentomino's envelope, by `advance(1)` and union", _ENVELOPE, 1103)
    yield race("A fresh two-glider collision, `advance(256).population`", _COLLISIONS, 800, _PAIRS)
    yield race("A step of the acorn, with its population", _SINGLE_STEPS, 5300)
