"""First runs: whole commands with an empty cache, which compile kernels and build models."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import GRIDWRIGHT, ROOT, Row, run_process


def cold(work: str, *arguments: str | Path) -> Row:
    with tempfile.TemporaryDirectory() as cache:
        command = ["env", f"GRIDWRIGHT_CACHE={cache}", GRIDWRIGHT, *arguments]
        first, second = run_process(command), run_process(command)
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
