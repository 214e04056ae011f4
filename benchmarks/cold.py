"""First runs: whole commands with an empty cache, which compile kernels and build models.

Each is the best of three, with a new cache every time.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import GRIDWRIGHT, ROOT, Process, Row, run_process


def two_runs(*arguments: str | Path) -> tuple[Process, Process]:
    with tempfile.TemporaryDirectory() as cache:
        command = ["env", f"GRIDWRIGHT_CACHE={cache}", GRIDWRIGHT, *arguments]
        return run_process(command), run_process(command)


def cold(work: str, *arguments: str | Path) -> Row:
    first, second = min(two_runs(*arguments) for _ in range(3))
    measured = f"{first.seconds:.1f} s and {first.peak_bytes >> 20} MB; then {second.seconds:.2f} s"
    return Row(work, measured, seconds=first.seconds)


def rows() -> Iterator[Row]:
    for words in (
        "life run acorn --steps 1e18 --population",
        "life info r-pentomino",
        "life info acorn",
        "life search --soups 1000 --seed 1",
    ):
        yield cold(f"`{words}`", *words.split())
    examples = ROOT / "examples"
    yield cold("`grille crack secret.txt`", "grille", "crack", examples / "secret.txt")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.txt")
        page.write_text("".join((examples / "sablon.in").read_text().splitlines(True)[2:]))
        yield cold("`grille crack` on the sablon sample's page", "grille", "crack", page)
