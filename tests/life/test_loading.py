import io

import pytest

from gridwright import BadInput, life
from gridwright.life.names import CLASSICS
from tests.life.formats.support import GLIDER, cells_of, parsed, refusal
from tests.oracles.life import plane_after


def glider(rule):
    return f"x = 5, y = 4, rule = {rule}\nbo$2bo$3o!"


@pytest.mark.parametrize(
    ("in_file", "options", "rule", "edge", "size"),
    [
        ("B3/S23", {}, "B3/S23", "none", None),
        ("B3/S23:T10", {}, "B3/S23", "wrap", (10, 10)),
        ("B3/S23:P0,0", {}, "B3/S23", "none", None),
        ("B3/S23", {"edge": "wrap"}, "B3/S23", "wrap", (5, 4)),
        ("B3/S23", {"size": (8, 9)}, "B3/S23", "dead", (8, 9)),
        ("B3/S23:T10", {"rule": "23/36"}, "B36/S23", "wrap", (10, 10)),
        ("B3/S23:T10", {"edge": "dead"}, "B3/S23", "dead", (10, 10)),
        ("B3/S23:T10", {"edge": "none"}, "B3/S23", "none", None),
        ("B3/S23:T10", {"size": (8, 9)}, "B3/S23", "wrap", (8, 9)),
        ("B3/S23:T10", {"rule": "B2/S:P7,8"}, "B2/S", "dead", (7, 8)),
        ("B3/S23:T10", {"rule": "B2/S:P0,0"}, "B2/S", "none", None),
        ("B3/S23", {"rule": "B2/S:P7,8", "edge": "wrap"}, "B2/S", "wrap", (7, 8)),
        ("B3/S23", {"rule": "B2/S:P7,8", "edge": "none"}, "B2/S", "none", None),
        ("B03/S23", {"edge": "dead"}, "B03/S23", "dead", (5, 4)),
        ("WireWorld:T10", {"rule": "B3/S23"}, "B3/S23", "wrap", (10, 10)),
        ("B36/S23:K10*,10", {"edge": "none"}, "B36/S23", "none", None),
        ("B36/S23:T0,10", {"edge": "wrap", "size": (9, 9)}, "B36/S23", "wrap", (9, 9)),
    ],
)
def test_options_beat_the_file(in_file, options, rule, edge, size):
    pattern = parsed(glider(in_file), **options)
    assert (str(pattern.rule), pattern.edge, pattern.size) == (rule, edge, size)
    assert pattern.population == 5


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        ("345/2/4", "multi-state"),
        ("LifeInvestigator", "multi-state"),
        ("B03/S23", "B0"),
        ("B3/S23:K10*,10", "twisted"),
        ("B3/S23:T10+1,10", "twisted"),
        ("B3/S23:T0,10", "half-bounded"),
    ],
)
def test_what_is_not_run_is_refused_by_name(rule, name):
    assert name in refusal(glider(rule))
    assert name in refusal(glider("B3/S23"), rule=rule)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"edge": "klein"}, "the edge is 'klein'"),
        ({"size": (0, 3)}, "the size is (0, 3)"),
        ({"size": 3}, "the size is 3"),
        ({"size": (3, 3), "edge": "none"}, "the open plane has no size"),
        ({"edge": "wrap"}, "the pattern gives no size"),
        ({"rule": 3}, "the rule is 3"),
    ],
)
def test_bad_options(options, message):
    assert refusal("3o!", **options).startswith(message)


def test_plaintext_gives_the_size_that_it_draws():
    pattern = parsed("....\n.OO.\n....\n\n", edge="dead")
    assert (pattern.size, cells_of(pattern)) == ((4, 3), {(-1, 0), (0, 0)})


def test_cells_outside_the_dish_are_clipped_with_a_warning():
    with pytest.warns(UserWarning, match="clipped 2 live cells outside the 3×3 dish"):
        pattern = life.load(io.StringIO("x = 5, y = 1, rule = B3/S23:P3,3\n5o!"))
    assert cells_of(pattern) == {(-1, -1), (0, -1), (1, -1)}


def test_a_far_pattern_is_moved_into_a_dish_that_the_user_gives():
    notes = []
    pattern = parsed("#CXRLE Pos=100,100\n3o!", size=(3, 3), note=notes.append)
    assert cells_of(pattern) == {(-1, 0), (0, 0), (1, 0)}
    assert "moved to the middle" in notes[0]


def test_a_file_beats_a_classic_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "acorn").write_text("3o!")
    (tmp_path / "glider").mkdir()
    assert life.load("acorn").population == 3
    assert cells_of(life.load("glider")) == GLIDER
    with pytest.raises(FileNotFoundError):
        life.load("xs4_33.rle")


def test_an_error_names_the_file(tmp_path):
    (tmp_path / "bad.rle").write_text("3o?")
    with pytest.raises(BadInput, match=r"bad\.rle:1:3: found '\?'"):
        life.load(tmp_path / "bad.rle")
    with pytest.raises(BadInput, match="expected a path or a stream"):
        life.load(3)


@pytest.mark.parametrize("name", ["Gosper glider gun", "GOSPER_GUN", "gosper"])
def test_a_classic_in_any_spelling(name):
    assert life.load(name) == parsed(CLASSICS["gosper-gun"])


@pytest.mark.parametrize(
    ("name", "steps", "population"),
    [("r-pentomino", 1103, 116), ("acorn", 5206, 633), ("rabbits", 17331, 1744), ("gun", 300, 86)],
)
def test_classics_match_the_known_facts(name, steps, population):
    assert life.load(name).advance(steps).population == population


def test_a_seed_fixes_the_soup():
    assert life.soup(50, 30, seed=1) == life.soup(50, 30, seed=1) != life.soup(50, 30, seed=2)
    assert life.soup(50, 30) != life.soup(50, 30)
    assert life.soup(9, 2, seed=1, density=0.375) == parsed("o2bobobo$4b3o!")


@pytest.mark.parametrize("density", [0, 0.01, 0.3, 0.375, 0.5, 0.9, 1])
def test_a_soup_has_its_size_and_density(density):
    soup = life.soup(501, 403, density=density, seed=3)
    assert soup.population / (501 * 403) == pytest.approx(density, abs=0.004 * (0 < density < 1))
    assert soup.box == ((0, 0, 501, 403) if density else None)


def test_a_soup_fills_its_dish_or_sits_in_a_larger_one():
    assert life.soup(5, 4, density=1, edge="wrap").box == (-2, -2, 5, 4)
    soup = life.soup(5, 4, seed=1, size=(30, 30))
    assert cells_of(soup.advance(3)) == plane_after(cells_of(soup), 3)


@pytest.mark.parametrize(
    "options",
    [{"width": 0}, {"width": 40000}, {"density": 1.5}, {"density": float("nan")}, {"seed": -1}],
)
def test_a_bad_soup(options):
    with pytest.raises(BadInput):
        life.soup(**{"width": 5, "height": 5, **options})
