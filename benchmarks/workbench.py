"""Fates and soup searches, as a user runs them, with a warm cache."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.dish import require
from benchmarks.measure import DATA, GRIDWRIGHT, Process, Row, run_process

SOUPS, SEED = 20_000, 777

COLLISIONS = """
import collections, itertools, json
from gridwright import life
glider = life.load("glider")
phases = [glider.advance(phase) for phase in range(4)]
places = itertools.product(range(-6, 7), range(5), range(4))
head_on = [phases[p].rotate(2).shift(16 + lane + gap, 16 + gap) for lane, gap, p in places]
places = itertools.product(range(-6, 6), range(-2, 3), range(4))
side_on = [phases[p].rotate(1).shift(18 + x, y) for x, y, p in places]
fates = [life.fate(glider | other) for other in head_on + side_on]
print(json.dumps(collections.Counter(fate.kind for fate in fates)))
"""


def rows() -> Iterator[Row]:
    yield from fates()
    yield from searches()
    yield collisions()


def info(source: str | Path) -> tuple[float, dict[str, Any]]:
    done = run_process([GRIDWRIGHT, "life", "info", source, "--json"])
    return done.seconds, json.loads(done.stdout)["fate"]


def fates() -> Iterator[Row]:
    seconds, acorn = min((info("acorn") for _ in range(6)), key=lambda run: run[0])
    require(acorn["lifespan"] == 5206, "the acorn's lifespan")
    yield Row("`life info acorn`, with its fate", f"{seconds:.2f} s", "1 s", seconds <= 1, seconds)

    work, path = "`life info` on 20 methuselahs and 30 guns", DATA / "life" / "fates.json"
    if not path.exists():
        yield Row(work, "not run: the patterns are absent")
        return
    known = json.loads(path.read_text(encoding="utf-8"))
    times, right = [], 0
    with tempfile.TemporaryDirectory() as folder:
        for entry in known["methuselahs"] + known["guns"]:
            file = Path(folder, "pattern.rle")
            file.write_text(entry["rle"], encoding="utf-8")
            seconds, fate = info(file)
            times.append(seconds)
            right += is_right(fate, entry)
    times.sort()
    median = times[len(times) // 2]
    measured = f"{right} of {len(times)} right; median {median:.2f} s, slowest {times[-1]:.2f} s"
    yield Row(work, measured, "all right", right == len(times), sum(times))


def is_right(fate: dict[str, Any], entry: dict[str, Any]) -> bool:
    if "lifespan" in entry:
        kind = "settles" if entry["population"] else "dies"
        return bool((fate["kind"], fate["lifespan"]) == (kind, entry["lifespan"]))
    if fate["kind"] != "gun" or [one["name"] for one in fate["objects"]] != ["glider"]:
        return False
    return bool(fate["period"] == entry["glider_every"] * fate["objects"][0]["count"])


def search(soups: int, threads: int) -> Process:
    options = ["--soups", str(soups), "--seed", str(SEED), "--threads", str(threads), "--json"]
    done = run_process([GRIDWRIGHT, "life", "search", *options])
    require(json.loads(done.stdout)["soups"] == soups, "the number of soups")
    return done


def searches() -> Iterator[Row]:
    search(100, 1)
    ones, twos = [], []
    for _ in range(3):
        ones.append(search(SOUPS, 1))
        twos.append(search(SOUPS, 2))
    require(len({done.stdout for done in ones + twos}) == 1, "the census depends on the threads")
    one, two = min(ones), min(twos)
    rate, work = SOUPS / one.seconds, f"`life search`, {SOUPS:,} soups, one thread"
    yield Row(work, f"{rate:,.0f} a second", seconds=one.seconds)

    gain = one.seconds / two.seconds
    yield Row("The same on two threads", f"{gain:.2f}× as fast", "at least 1.7×", gain >= 1.7)

    many = search(10 * SOUPS, 1)
    many_rate, megabytes = 10 * SOUPS / many.seconds, (many.peak_bytes >> 20, one.peak_bytes >> 20)
    measured = f"{many_rate:,.0f} a second; {megabytes[0]} MB at most, against {megabytes[1]} MB"
    flat = many_rate >= 0.9 * rate and megabytes[0] <= 1.25 * megabytes[1]
    yield Row("Ten times the soups, one thread", measured, "the same rate, and memory flat", flat)


def collisions() -> Row:
    done = min(run_process([sys.executable, "-c", COLLISIONS]) for _ in range(2))
    kinds = json.loads(done.stdout)
    require(kinds["dies"] + kinds["settles"] == 500, "a collision's fate is unknown")
    work = "500 two-glider collisions and their fates, a whole Python program"
    return Row(work, f"{done.seconds:.1f} s", "under 5 s", done.seconds < 5, done.seconds)
