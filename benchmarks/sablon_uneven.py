"""`gridwright solve sablon` as a whole process, on regular pages under unevenly spread grilles.

Also its time to say no on a page with many spaces, where every padding of the message is tried.
Every grille is checked by turning the paper.
"""

import random
from collections.abc import Callable, Iterator

from benchmarks import sablon_pages
from benchmarks.measure import Row
from benchmarks.sablon import GIVE_UP_SECONDS, KEPT_PAGES, Page, command_time, compile_kernels, kept

SEEDS = "held out"
"""The search was tuned on seeds that are plain numbers."""


def fresh_rows(
    plant: Callable[[str], sablon_pages.Planted], pages: int, targets: dict[int, float]
) -> Iterator[Row]:
    """`targets` has, for a number of seconds, the percentage of pages to be solved within it."""
    planted = [plant(f"{SEEDS} {number}") for number in range(pages)]
    results = sorted((command_time(Page(message, page)), name) for name, message, page in planted)
    times = [seconds for seconds, _ in results]
    work = f"{pages} fresh planted pages"
    yield Row(f"{work}, the median", f"{times[pages // 2]:.2f} s", seconds=times[pages // 2])
    for limit, percentage in targets.items():
        needed = percentage * pages / 100
        within = sum(seconds <= limit for seconds in times)
        yield Row(f"{work}, solved within {limit} s", str(within), f"{needed:g}", within >= needed)
    seconds, name = results[-1]
    measured = f"{seconds:.2f} s" if seconds < GIVE_UP_SECONDS else f"over {GIVE_UP_SECONDS} s"
    yield Row(f"{work}, the slowest ({name.rpartition(', seed')[0]})", measured)


def kept_row(kind: str, limit: int) -> Row:
    names = [path.name for path in KEPT_PAGES.glob(f"yes-{kind}-*.in")]
    seconds = max(command_time(kept(name)) for name in names)
    work = f"The slowest of {len(names)} {kind} pages in tests/data"
    return Row(work, f"{seconds:.2f} s", f"under {limit} s", seconds < limit, seconds)


def with_spaces(size: int) -> tuple[Page, Page]:
    """A page that is three fifths spaces, with a random message and with a planted one."""
    source = random.Random(size)
    page = ["".join(source.choices("AB   ", k=size)) for _ in range(size)]
    message = "".join(source.choices("AB   ", k=size * size // 4)) + "A"
    while (planted := sablon_pages.planted(page, size * size // 16, source)).endswith(" "):
        pass
    return Page(message, page, False), Page(planted, page)


def saying_no(work: str, misfit: Page, solvable: Page) -> Row:
    pairs = [(command_time(misfit), command_time(solvable)) for _ in range(3)]
    no, yes = map(min, zip(*pairs, strict=True))
    measured = f"{no:.2f} s; a solvable page {yes:.2f} s"
    return Row(work, measured, "within 2×, or 1.5 s", no <= max(2 * yes, 1.5))


def rows() -> Iterator[Row]:
    compile_kernels()
    yield kept_row("uneven", 10)
    work = "No grille, a page with many spaces"
    yield saying_no(f"{work}, N = 100", kept("spaces-100.in"), with_spaces(100)[1])
    yield saying_no(f"{work}, N = 300", *with_spaces(300))
    yield from fresh_rows(sablon_pages.uneven, 500, {1: 100, 3: 95, 10: 100})
