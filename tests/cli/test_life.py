import gzip
import json
import shutil
import subprocess
import sys

import click
import pytest

from gridwright import life
from gridwright.cli.quantities import step_count, width_and_height
from tests.support import DATA, run

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output(command, stdin=None):
    result = run("life", *command.split(), stdin=stdin)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("0", 0),
        ("1,000,000", 10**6),
        ("1_000", 1000),
        ("10^18", 10**18),
        ("2**30", 2**30),
        ("3*10^30", 3 * 10**30),
        ("3·10^30", 3 * 10**30),
        ("2.5E30", 25 * 10**29),
        ("1e+06", 10**6),
        ("2^30 - 1", 2**30 - 1),
        ("10^18+3", 10**18 + 3),
    ],
)
def test_step_counts(text, steps):
    assert step_count(text) == steps


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1,00", "1.25e1", "2^-1", "2^2^2", "ten", "1 2", "9^999999999999"]
)
def test_bad_step_counts(text):
    with pytest.raises(click.BadParameter):
        step_count(text)


def test_sizes():
    assert [*map(width_and_height, ["4x3", "4×3", "4 X 3", "7"])] == [(4, 3)] * 3 + [(7, 7)]


def test_run_prints_rle_that_can_be_piped_back():
    after = output("run glider --steps 4")
    assert after == f"#CXRLE Pos=1,1 Gen=4\n{GLIDER}"
    assert output("run - --steps 4 -o -", after) == f"#CXRLE Pos=2,2 Gen=8\n{GLIDER}"
    assert output("run - --steps 0", gzip.compress(GLIDER.encode())) == GLIDER


def test_population_is_plain_digits():
    assert output("run gosper-gun --steps 3*10^30 --population") == f"{36 + 5 * 10**29}\n"
    assert output("run diehard --steps 130 --population") == "0\n"


def test_population_and_an_output_file(tmp_path):
    assert output("run glider --steps 0 --population -o a.rle") == "5\n"
    assert output("run glider --steps 0 --population -o count.txt") == ""
    assert (tmp_path / "a.rle").read_text() == GLIDER
    assert (tmp_path / "count.txt").read_text() == "5\n"


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.lif", "a.mc", "a.mc.gz", "a.txt"])
def test_converting_there_and_back_and_in_place(name):
    assert output(f"run glider --steps 0 -o {name}") == ""
    assert output(f"run {name} --steps 0 -o {name}") == ""
    assert output(f"run {name} --steps 0") == GLIDER


def test_options_reach_the_pattern():
    options = "--rule 23/36 --edge WRAP --size 8x6 --threads 1 --memory 100 --timeout 100"
    assert "rule = B36/S23:T8,6\n" in output(f"run xq4_153 --steps 1 {options}")


def test_a_soup_is_the_librarys():
    output("run --soup 20x10 --seed 4 --density 0.3 --edge dead --steps 5 -o a.rle")
    assert life.load("a.rle") == life.soup(20, 10, seed=4, density=0.3, edge="dead").advance(5)


def test_a_soup_without_a_seed_names_the_one_drawn():
    result = run("life", "run", "--soup", "9x9", "--steps", 0)
    assert output(f"run --soup 9x9 --steps 0 --seed {result.stderr.split()[-1]}") == result.stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run --steps 1", "name a PATTERN"),
        ("run glider", "--steps"),
        ("run glider --steps 1.5", "Invalid value for '--steps': found '1.5'"),
        ("run glider --soup 4x4 --steps 1", "replaces PATTERN"),
        ("run glider --seed 1 --steps 1", "replaces PATTERN"),
        ("run --soup 0x4 --steps 1", "such as 40x30"),
        ("run --soup 99999x99999 --steps 1", "past the limit of 32768"),
        (
            "run glidr --steps 1",
            "no such file, apgcode or classic; did you mean the classic 'glider'",
        ),
        ("info https://example.org/glider.rle", "nothing is downloaded"),
        ("run . --steps 1", "is a directory"),
        ("run glider --steps 1 --edge wrap", "--size"),
        ("run glider --steps 1 --rule B03/S23", "B0 rule"),
        ("run glider --steps 1 -o a.jpg", "no pattern format"),
        ("run glider --steps 1 -o no/a.rle", "no/a.rle: no such file"),
        ("run gosper-gun --steps 10^18", "too large for RLE"),
        ("info glider --rule B2/S/C3", "multi-state"),
    ],
)
def test_refusals(command, message):
    result = run("life", *command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_errors_name_the_file_and_line():
    assert run("life", "info", "-", stdin="#C\n3o?").stderr.startswith("<stdin>:2:3: found '?'")


@pytest.mark.parametrize("command", ["run", "info"])
def test_running_out_of_time_is_exit_3(command):
    result = run("life", command, "--soup", "300x300", "--steps", "10^9", "--timeout", 0)
    assert (result.exit_code, result.stdout) == (3, "")


def test_info_in_words():
    assert output("info - --size 9x9", "#CXRLE Gen=7\n4o!").splitlines() == [
        "population:   4",
        "bounding box: 4x1 at (-2, 0)",
        "rule:         B3/S23",
        "dish:         9x9, dead edges",
        "generation:   7",
        "kind:         still life, from step 2",
        "apgcode:      xs6_696",
        "min rule:     B/S2ck",
        "max rule:     B2-ae345-y678/S012345678",
        "fate:         settles at step 2 into 1 object",
        "           1  beehive  xs6_696",
    ]


def test_info_as_json():
    assert json.loads(output("info glider --json")) == {
        "population": 5,
        "bounding_box": {"x": 0, "y": 0, "width": 3, "height": 3},
        "rule": "B3/S23",
        "edge": "none",
        "size": None,
        "generation": 0,
        "kind": "spaceship",
        "steps": 4,
        "settles_at": 0,
        "period": 4,
        "displacement": [1, 1],
        "apgcode": "xq4_153",
        "statistics": {
            "heat": 4,
            "volatility": None,
            "mod": 2,
            "speed": "c/4 diagonal",
            "min_population": 5,
            "max_population": 5,
            "min_rule": "B3aijn/S2ae3jnr",
            "max_rule": "B2ikn34-r5-n678/S0234-k5678",
        },
        "fate": {
            "kind": "settles",
            "lifespan": 0,
            "period": 4,
            "displacement": [1, 1],
            "objects": [{"apgcode": "xq4_153", "name": "glider", "count": 1}],
            "reason": None,
        },
    }


@pytest.mark.parametrize(
    ("arguments", "kind", "fate"),
    [
        ("r-pentomino", "never repeats as a whole: its objects move apart", "settles at step 1103"),
        ("gosper-gun", "never repeats as a whole: it grows for ever", "gun, period 30"),
        ("three", "no repeat as a whole within 10000 steps; --steps 255300 reaches", "settles"),
        ("diehard --steps 9", "not settled within 9 steps", "unknown: it lasts longer than"),
    ],
)
def test_the_kind_and_the_fate_agree(arguments, kind, fate):
    shutil.copy(DATA / "life" / "three-oscillators.rle", "three")
    lines = output(f"info {arguments}").splitlines()
    assert lines[3].startswith(f"kind:         {kind}")
    assert lines[4].startswith(f"fate:         {fate}")


@pytest.mark.parametrize("name", ["r-pentomino", "gosper-gun"])
def test_no_repeat_is_sought_that_the_fate_rules_out(name):
    found = json.loads(output(f"info {name} --steps 1e30 --json"))
    assert (found["kind"], found["steps"], found["statistics"]) == ("not settled", 10**30, None)


def test_a_repeat_is_still_sought_where_the_fate_allows_one():
    glider = life.load("glider")
    (glider | life.load("block").shift(10**4, 10**4)).save("late.rle")
    found = json.loads(output("info late.rle --steps 1e5 --json"))
    assert found["settles_at"] == found["fate"]["lifespan"] > 10**4


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [("run --help", "numpy"), ("run glider --steps 4", "numba"), ("info pulsar", "numba")],
)
def test_small_work_skips_heavy_imports(command, unwanted):
    timed = [sys.executable, "-X", "importtime", "-m", "gridwright", "life", *command.split()]
    imports = subprocess.run(timed, capture_output=True, text=True, check=True).stderr
    assert " click\n" in imports
    assert f" {unwanted}\n" not in imports


@pytest.mark.parametrize(
    ("name", "text", "options", "backed_up"),
    [
        ("p.rle", "3o!", [], False),
        ("p.rle", "3o!", ["--population"], False),
        ("p.rle", "3o!", ["--size", "2x2"], True),
        ("p.rle", "x = 3, y = 2, rule = LifeHistory\n3A$3D!", [], True),
        ("p.txt", "3o!", ["--population"], True),
        ("p.png", "3o!", [], True),
    ],
)
def test_a_file_is_advanced_in_place_and_kept_only_if_something_is_lost(
    tmp_path, name, text, options, backed_up
):
    path = tmp_path / name
    path.write_text(text)
    assert run("life", "run", path, "--steps", "1", *options, "-o", path).exit_code == 0
    assert path.read_bytes() != text.encode()
    assert [backup.read_text() for backup in tmp_path.glob("*.bak")] == [text] * backed_up


@pytest.mark.parametrize("command", ["run", "info", "plot"])
def test_a_b0_dish_comes_with_the_reason_why_golly_differs(command):
    for rule, noted in ("B03/S23:T9,9", True), ("B3/S23:T9,9", False):
        result = run("life", command, "glider", "--rule", rule, "--steps", "1")
        assert (result.exit_code, "Golly swaps" in result.stderr) == (0, noted)
