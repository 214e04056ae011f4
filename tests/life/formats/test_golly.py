"""Against Golly itself: it opens what we write, and we run its pattern collection as it does."""

import gzip
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from gridwright import BadInput, life
from tests.life.formats.support import cells_of, parsed
from tests.oracles.patterns import cropped, macrocell_cells
from tests.support import lacking, program

COLLECTION = Path("/usr/share/golly/Patterns")
FILES = sorted(
    path
    for path in COLLECTION.rglob("*")
    if path.suffix in {".rle", ".lif", ".mc", ".gz", ".mcl", ".cells"}
)
# The two-state rules on 3×3 cells, less B0, on the plane, in a dish or on a plain torus.
COUNTS = r"(?:[0-8][-aceijknqrtwyz]*)*"
RUNNABLE = re.compile(
    rf"((B(?!0){COUNTS}([/_]?S{COUNTS})?|S?{COUNTS}/B?(?!0){COUNTS})[HV]?|MAP[\w+/=]+"
    r"|LifeHistory|Banks-I|Banks-III)"
    r"(:[PT][1-9]\d*,[1-9]\d*)?",
    re.IGNORECASE,
)
REASONS = (
    "multi-state|B0 rule|twisted grid|half-bounded|sphere|Larger than Life|one-dimensional|state 6"
    "|named rule|MCell's game"
)


def golly(path, steps, folder):
    """The macrocell text and the population that bgolly has after `steps` steps."""
    result = folder / "golly.mc"
    command = [program("bgolly"), "-m", str(steps), "-o", result]
    named = re.search("History|Banks", declared_rule(path))
    command += [
        "-a",
        "RuleLoader" if named else "HashLife",
        "-s",
        f"{COLLECTION.parent}/Rules/",
        path,
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return result.read_text(), int(re.findall(r": ([\d,]+)", printed)[-1].replace(",", ""))


def declared_rule(path):
    """Found without the readers under test."""
    data = path.read_bytes()
    text = (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode("latin-1")
    found = re.search(r"(?m)(?:^|\r)(?:x.*rule *= *|#R +|#GAME +)(\S+)", text)
    return found[1] if found else "B3/S23"


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3/S23:T41,30", "B2/S:P50,33"])
@pytest.mark.parametrize("name", ["a.rle", "a.rle.gz", "a.mc", "a.mc.gz", "a.lif", "a.lif.gz"])
def test_golly_finds_the_same_cells_position_generation_and_rule(name, rule, tmp_path):
    pattern = life.soup(21, 13, seed=1, rule=rule).advance(12)
    pattern = replace(pattern, comments=("Name: Soup", "R is for rule"))
    pattern.save(tmp_path / name)
    text, _ = golly(tmp_path / name, 0, tmp_path)
    assert macrocell_cells(text) == cells_of(pattern)
    assert f"\n#R {rule}\n" in text
    assert ("\n#G 12\n" in text) == (".lif" not in name)


@pytest.mark.parametrize("comments", [(), ("Name: Two rows apart",)])
def test_golly_opens_plaintext(comments, tmp_path):
    pattern = replace(parsed("3o3$bo2bo!"), comments=comments)
    pattern.save(tmp_path / "a.cells")
    assert cropped(macrocell_cells(golly(tmp_path / "a.cells", 0, tmp_path)[0])) == cells_of(
        pattern
    )


@pytest.mark.parametrize("size", ["x = 3, y = 3", "x = 6, y = 5", "x = 0, y = 0", "x = 99, y = 3"])
@pytest.mark.parametrize("grid", [":T10", ":P9,7"])
def test_a_pattern_lands_in_its_dish_where_golly_puts_it(size, grid, tmp_path):
    path = tmp_path / "a.rle"
    path.write_text(f"{size}, rule = B3/S23{grid}\nbo$2bo$3o!\n")
    assert cells_of(life.load(path)) == macrocell_cells(golly(path, 0, tmp_path)[0])


def test_the_collection_is_installed():
    program("bgolly")
    if not COLLECTION.exists():
        lacking(f"Golly's patterns are not in {COLLECTION}")
    assert sum(bool(RUNNABLE.fullmatch(declared_rule(path))) for path in FILES) > 100


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(COLLECTION)))
def test_the_collection_after_100_steps(path, tmp_path):
    if not RUNNABLE.fullmatch(declared_rule(path)):
        with pytest.raises(BadInput) as raised:
            life.load(path)
        assert re.search(REASONS, raised.value.reason)
        return
    history = "History" in declared_rule(path)
    note = [].append if history else pytest.fail
    start = life.load(path, note=note)
    ours = start.advance(100)
    text, population = golly(path, start.generation + 100, tmp_path)
    assert history or ours.population == population  # Golly counts the marks too.
    if "Banks" in declared_rule(path):  # Golly writes these as it does multi-state files.
        theirs = parsed(re.sub("#R .*", "#R LifeHistory", text), note=[].append)
        assert ours.cells == theirs.cells
    else:
        assert ours == parsed(text, note=note)
