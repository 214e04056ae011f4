"""What `crack` finds only by looking further: flipped cards, columns and other languages.

The sheets are seeded, as in `crack`, and the cracker is told only their language. The records of
wild.json go through the whole command, with no option but --json.
"""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import DATA, GRIDWRIGHT, Row, run_process
from benchmarks.puzzles import by_columns, flipped
from benchmarks.trials import on_prose, read_row, trial
from gridwright.grille.languages import LANGUAGES

RECORDS = DATA / "grille" / "wild.json"
SHEETS = {"en": 30, "ru": 120}
"""Russian is near its target, so its sample is larger."""


@on_prose
def rows() -> Iterator[Row]:
    yield from map(_record_row, json.loads(RECORDS.read_text(encoding="utf-8")))
    for shape in (6, 10), (8, 12):
        for language, sheets in SHEETS.items():
            done = [trial(flipped(language, shape, number), number) for number in range(sheets)]
            yield read_row(f"{shape[0]}×{shape[1]}, flipped, {LANGUAGES[language]}", done, 90)
    for size in 8, 12:
        done = [trial(by_columns("en", size, number), number) for number in range(SHEETS["en"])]
        yield read_row(f"{size}×{size}, by columns, English", done, 90)


def _record_row(record: dict) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "secret.txt")
        file.write_text(record["ciphertext"], encoding="utf-8")
        done = run_process([GRIDWRIGHT, "grille", "crack", file, "--json"], check=False)
    best = json.loads(done.stdout)["candidates"][0] if done.stdout else {}
    first = best.get("plaintext") == record["plaintext"]
    return Row(
        f"`{record['name']}`, whole command, no option",
        f"{'first' if first else 'not first'}, {done.seconds:.1f} s",
        "first, under 15 s",
        first and done.seconds < 15,
        done.seconds,
    )
