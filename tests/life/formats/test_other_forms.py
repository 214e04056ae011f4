"""LifeSuper, MCell, the contest's input, and what may stand in place of a file's name."""

import json
import random
import re
from urllib.parse import quote

import pytest

from gridwright import BadInput, life
from gridwright.life.loading import from_text
from gridwright.life.names import OBJECT_NAMES, all_names
from gridwright.progress import Dropped
from gridwright.tasks import life as task
from tests.life.formats.support import GLIDER, cells_of, parsed, refusal
from tests.life.formats.test_dialects import golly
from tests.support import DATA, EXAMPLES, outside_data

MCELL = (DATA / "life" / "glider.mcl").read_text()
TASK = (EXAMPLES / "life.in").read_text()


def test_lifesuper_is_its_odd_states():
    notes = []
    assert life.load(DATA / "life" / "lifesuper.rle", note=notes.append).population == 9
    assert [type(note) for note in notes] == [Dropped]
    states = [*".ABCDEGHIJKLMNOPQRSTUVWX", "pA"]
    pattern = parsed(f"x = 1, y = 1, rule = B36/S23Super\n{'$2'.join(states)}!", note=[].append)
    assert str(pattern.rule) == "B36/S23"
    assert {states[y] for _, y in cells_of(pattern)} == {*"ACEGIKMOQSUW", "pA"}
    assert pattern.population == 26
    assert parsed("[M2]\n#R LifeSuper\n1 25 24 7 8", note=[].append).population == 2


@pytest.mark.parametrize("board", ["", "#BOARD 11x12\n#WRAP 1\n", "#WRAP 0\n#BOARD 12x9\n"])
def test_mcell_is_read_as_golly_reads_it(board, tmp_path):
    chance = random.Random(board)
    rows = "".join(f"#L {''.join(chance.choices(['.', 'A', '2A'], k=4))}$\n" for _ in range(6))
    text = f"#MCell 4.20\n#GAME Life\n#RULE 23/36\n#SPEED 20\n{board}#L A$\n{rows}"
    (tmp_path / "file.mcl").write_text(text)
    assert parsed(text) == parsed(golly(tmp_path / "file.mcl", "-a", "HashLife"))


def test_mcell_keeps_its_description():
    pattern = parsed(MCELL)
    assert (cells_of(pattern), pattern.comments) == (GLIDER, ("mine",))


@pytest.mark.parametrize(
    "text", [TASK, "2 7\nX O\nO X", "My test\n\n 3\n10\n\nxxo\nooo\n\noox \n\n", "1\n0\no"]
)
def test_a_task_is_the_dish_that_solve_reads(text):
    problem = task.read(text.splitlines(), lambda _: None)
    pattern = parsed(text, note=[].append)
    assert (pattern.edge, pattern.generation) == ("dead", 0)
    rows = pattern.advance(problem.steps).to_array()
    drawn = ["".join("ox"[cell] for cell in row) for row in rows.tolist()]
    assert drawn == list(task.write(task.solve(problem, pytest.fail)))
    assert parsed(text, edge="wrap", note=[].append).size == pattern.size


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 2, y = 1, rule = LifeSuper\nAF!", "line 2, column 2: found LifeSuper's state 6"),
        ("x = 2, y = 1, rule = LifeSuper\npApB!", "line 2, column 3: found 'p'"),
        ("[M2]\n#R LifeSuper\n1 0 6 9 0", "line 3, column 1: found LifeSuper's state 6"),
        ("[M2]\n#R LifeSuper\n1 0 26 1 0", "line 3, column 1: found the state 26"),
        (MCELL.replace("Life", "Generations"), "line 2: found MCell's game 'Generations'"),
        (MCELL.replace("3A", "3B"), "line 5, column 12: found 'B'"),
        (MCELL.replace("#D mine", "#BOARD big"), "line 4: found the board 'big'"),
        (MCELL.replace("#L ", ""), "line 5, column 1: found '.A$..A$3A', expected a line of MCell"),
        ("#MCell 4.20\n#GAME Life\n", "line 1: the MCell file has no '#L' line"),
        ("2\n1\n0x\nxo", "line 3, column 1: found '0', expected 'o' (empty) or 'x' (alive)"),
        ("2\n1\nox\nxoo", "line 4, column 1: the row has 3 cells, expected 2"),
        ("2\n1\nox\n", "line 3, column 3: the task ends after 1 of 2 rows"),
        ("1\n1\nx\nx", "line 4, column 1: found 'x', expected the end of the task after 1 row"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(text, message):
    assert refusal(text).startswith(message)


def test_every_name_that_is_printed_loads_as_its_object():
    for code, name in OBJECT_NAMES.items():
        assert life.identify(life.load(name), steps=30).apgcode == code
    assert len({from_text(name).canonical() for name in all_names()}) == len(all_names())


@pytest.mark.parametrize(
    ("name", "fate"),
    [
        ("Herschel", "settles at step 128 into 5 objects"),
        ("pi", "settles at step 173 into 13 objects"),
        ("B-heptomino", "settles at step 148 into 6 objects"),
        ("switch engine", "settles at step 3911"),
        ("Simkin glider gun", "gun, period 120"),
        ("honey farm", "settles at step 0 into 4 objects"),
        ("traffic light", "settles at step 0 into 4 objects"),
    ],
)
def test_the_classics_have_their_published_fates(name, fate):
    assert str(life.fate(life.load(name))).startswith(fate)


@pytest.mark.parametrize(
    "text",
    ["bo$2bo$3o!", "bo$2bo$3o", " x = 3, y = 3 bo$2bo$3o! ", "#N a/b\nbo$2bo$3o!", ".O\n..O\nOOO"],
)
def test_a_pattern_may_stand_for_a_path(text):
    assert cells_of(life.load(text)) == GLIDER


def test_what_is_no_pattern_is_still_a_missing_file():
    for name in "bob", "a$b.rle", "xq4_153/glider.rle", "#1.rle":
        with pytest.raises(FileNotFoundError):
            life.load(name)
    with pytest.raises(BadInput, match="column 6: found 'q'"):
        life.load("bo$2bq$3o!")


@pytest.mark.parametrize(
    "address",
    [
        "xq4_153/b36s23",
        "object/xq4_153/b36s23/",
        "https://catagolue.hatsya.com/object/xq4_153/b36s23?x=1#comments",
        "catagolue.appspot.com/object/xq4_153/b36s23",
    ],
)
def test_catagolues_address_of_an_object(address):
    assert life.load(address) == life.load("xq4_153", rule="B36/S23")
    assert life.load(address, rule="Life") == life.load("xq4_153")


def test_catagolues_address_of_a_soup():
    for soup in json.loads(outside_data("life/hashsoups.json").read_text()):
        tail = f"hashsoup/{soup['symmetry']}/{soup['seed']}/b3s23"
        assert life.load(tail) == life.parse(soup["rle"])
        assert life.load(f"https://catagolue.hatsya.com/{quote(tail)}") == life.load(tail)
    assert life.load("hashsoup/D8_1/k_example0/b3s23", edge="wrap").size == (31, 31)
    with pytest.raises(BadInput, match="the symmetry is 'C3'"):
        life.load("hashsoup/C3/k_example0/b3s23")


@pytest.mark.parametrize(("name", "same"), [("G1", "C1"), ("G2_2", "C2_2"), ("H4_%2B1", "D4_+1")])
def test_a_soup_that_a_graphics_card_searched(name, same):
    assert life.load(f"hashsoup/{name}/k_a/b3s23") == life.load(f"hashsoup/{same}/k_a/b3s23")


def test_pasted_text_is_never_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "glider", "secret.rle":
        (tmp_path / name).write_text("3o!")
    assert cells_of(from_text(" glider\n")) == GLIDER
    with pytest.raises(BadInput, match=re.escape("found 'secret.rle', expected a pattern")):
        from_text("secret.rle")
