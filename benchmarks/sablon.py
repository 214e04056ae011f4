"""Recovering a grille from its message.

The kept hard pages and the 1000×1000 pages are solved by `gridwright solve sablon`, timed as a
whole process. Fresh pages are many, so they are solved in this process, and the slowest is
then timed as a whole process. Each family gets full and partial grilles at several sizes within
the statement's limits, with the planted message and with a disturbed one that may not fit. Every
grille is checked by turning the paper.
"""

import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import sablon_pages
from benchmarks.measure import GRIDWRIGHT, ROOT, Row, run_process
from gridwright import NoSolution, Undecided
from gridwright.tasks import sablon
from tests.oracles import grille as oracle

KEPT_PAGES = ROOT / "tests" / "data" / "sablon"
NEEDS_KERNELS = ["yes-page-frames-31.in", "no-search-frames-24.in"]
# Sizes and holes. A message has at most 1000 characters, so 31 is the largest full grille.
SHAPES = [(12, 36), (20, 100), (25, 150), (30, 225), (31, 240), (32, 250), (40, 250), (50, 250)]
SEEDS = 4
GIVE_UP_SECONDS = 20


class Page(NamedTuple):
    message: str
    rows: list[str]
    fits: bool | None = True
    """None if that is not known."""

    def lines(self) -> list[str]:
        return [self.message, str(len(self.rows)), *self.rows]

    def check(self, card: list[str]) -> None:
        """`card` is empty where the answer was that no grille fits."""
        if self.fits not in (None, bool(card)):
            raise RuntimeError(f"the verdict is wrong on the message {self.message[:40]}")
        if card and (not oracle.is_valid(card) or oracle.read(card, self.rows) != self.message):
            raise RuntimeError("a grille does not read its message")


def kept(name: str) -> Page:
    message, _, *page = (KEPT_PAGES / name).read_text().splitlines()
    return Page(message, page, name.startswith("yes"))


def command_time(page: Page) -> float:
    """The seconds that `solve` takes, which are at least `GIVE_UP_SECONDS` if it gives up."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sablon.in")
        path.write_text("\n".join(page.lines()))
        done = run_process(
            [GRIDWRIGHT, "solve", "sablon", path, "--timeout", str(GIVE_UP_SECONDS)], check=False
        )
    if done.exit_code == 3 and done.seconds >= GIVE_UP_SECONDS:
        return done.seconds
    if done.exit_code and b"no grille fits" not in done.stderr:
        raise RuntimeError(f"solve exited with {done.exit_code}: {done.stderr.decode()}")
    page.check(done.stdout.decode().split())
    return done.seconds


def compile_kernels() -> None:
    for name in NEEDS_KERNELS:
        command_time(kept(name))


def slowest(work: str, pages: list[Page]) -> Row:
    seconds = max(map(command_time, pages))
    return Row(work, f"{seconds:.2f} s", seconds=seconds)


def call_time(page: Page) -> tuple[float, Page]:
    """The seconds that solving takes in this process, and the page with its verdict."""
    started = time.perf_counter()
    try:
        problem = sablon.read(page.lines(), id)
        card = list(sablon.write(sablon.solve(problem, id, timeout=GIVE_UP_SECONDS)))
    except NoSolution:
        card = []
    except Undecided:
        return GIVE_UP_SECONDS, page
    seconds = time.perf_counter() - started
    page.check(card)
    return seconds, page._replace(fits=bool(card))


def fresh_pages(name: str, family: sablon_pages.Family) -> Iterator[Page]:
    for size, holes in SHAPES:
        for seed in range(SEEDS):
            source = random.Random(f"{name} {size} {seed}")
            page = family(size, source)
            message = sablon_pages.planted(page, holes, source)
            yield Page(message, page)
            yield Page(sablon_pages.disturbed(message, source), page, None)


def fresh_rows() -> Iterator[Row]:
    for name in NEEDS_KERNELS:
        call_time(kept(name))
    for name, family in (sablon_pages.RANDOM | sablon_pages.REGULAR).items():
        runs = [call_time(page) for page in fresh_pages(name, family)]
        without = sum(page.fits is False for _, page in runs)
        work = f"The slowest of {len(runs)} fresh pages, {name} ({without} with no grille)"
        yield slowest(work, [max(runs)[1]])


def large_page(family: sablon_pages.Family, seed: int) -> Page:
    source = random.Random(seed)
    page = family(1000, source)
    return Page(sablon_pages.planted(page, 250_000, source), page)


def rows() -> Iterator[Row]:
    compile_kernels()
    # `sablon_uneven` and `sablon_lattice` have their own.
    names = sorted(path.name for path in KEPT_PAGES.glob("[yn]*.in"))
    names = [name for name in names if not name.startswith(("yes-uneven", "yes-lattice"))]
    yield slowest(f"The slowest of {len(names)} hard pages in tests/data", list(map(kept, names)))
    yield from fresh_rows()
    for letters in (26, 4, 2):
        pages = [large_page(sablon_pages.letters(*[1] * letters), seed) for seed in range(2)]
        yield slowest(f"N = 1000, full grille, {letters} letters; slower of 2 pages", pages)
