"""Counting the objects that a stretch of soups leaves. This is what a thread or a worker runs."""

import threading
import time
from collections import Counter
from concurrent.futures import CancelledError
from dataclasses import dataclass, field

import numpy as np

from gridwright.life.analysis.fate import Fate, Limits, prove
from gridwright.life.analysis.objects import cycle_of, split_shapes, table_of
from gridwright.life.analysis.settling import HANDED_BACK, Scratch, run_soups
from gridwright.life.cells.blocks import Integers
from gridwright.life.engines.soups.plane import stepper
from gridwright.life.pattern import Pattern
from gridwright.life.rule import Rule
from gridwright.life.soups import soup_blocks, soup_words

LIMITS = Limits(cells=10_000, steps=80_000, work=1 << 28)
"""Enough for the longest-lived soups known under B3/S23, and for switch engines."""


@dataclass
class Batch:
    """What some soups left. Objects are known by their apgcodes, and soups by their indices."""

    soups: int = 0
    seconds: float = 0
    counts: Counter[str | None] = field(default_factory=Counter)
    first_soups: dict[str | None, int] = field(default_factory=dict)
    unsettled: dict[int, bool] = field(default_factory=dict)
    """For each, whether it was shown to grow for ever."""

    def count(self, apgcode: str | None, count: int, soup: int) -> None:
        self.counts[apgcode] += count
        self.first_soups[apgcode] = min(soup, self.first_soups.get(apgcode, soup))

    def __add__(self, later: "Batch") -> "Batch":
        return Batch(
            self.soups + later.soups,
            self.seconds + later.seconds,
            self.counts + later.counts,
            later.first_soups | self.first_soups,
            self.unsettled | later.unsettled,
        )


def run_batch(
    rule: Rule,
    seed: int,
    symmetry: str,
    first: int,
    soups: int,
    stop: threading.Event | None = None,
) -> Batch:
    """The census of `soups` soups, from the index `first` on. `stop` cancels a long-lived one."""

    def tick(_age: int) -> None:
        if stop and stop.is_set():
            raise CancelledError

    words = soup_words(seed, first, soups, symmetry).reshape(soups, -1)
    columns, rows = soup_blocks(seed, first, symmetry)[:2]
    objects, table = np.empty(soups, np.int64), table_of(rule)
    scratch, step = Scratch.of_this_thread(), stepper(rule)
    batch, done, started = Batch(soups), 0, time.perf_counter()
    while done < soups:
        run, length = run_soups(
            scratch, step.address, table, columns, rows, words[done:], objects[done:]
        )
        owners = np.arange(done, done + run).repeat(objects[done : done + run].clip(0))
        _count_shapes(batch, rule, scratch.shapes[:length], first + owners)
        done += run
    for index in np.flatnonzero(objects == HANDED_BACK).tolist():
        soup = Pattern(soup_blocks(seed, first + index, symmetry), rule)
        _count_fate(batch, prove(soup, LIMITS, tick)[0], first + index)
    batch.seconds = time.perf_counter() - started
    return batch


def _count_shapes(batch: Batch, rule: Rule, words: Integers, owners: Integers) -> None:
    shapes = split_shapes(words)
    first_soups = dict(zip(reversed(shapes), owners[::-1].tolist(), strict=True))
    for shape, count in Counter(shapes).items():
        batch.count(cycle_of(shape, rule).apgcode, count, first_soups[shape])


def _count_fate(batch: Batch, found: Fate, index: int) -> None:
    if found.lifespan is None:
        batch.unsettled[index] = found.kind != "unknown"
        return
    for one in found.objects:
        batch.count(one.apgcode, one.count, index)
