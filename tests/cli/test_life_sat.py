import json

import pytest

from gridwright import life
from tests.support import ROOT, run


def test_a_parent_is_printed_or_saved(tmp_path):
    printed = life.parse(run("life", "parent", "gosper-gun", "--steps", 2).stdout)
    assert printed.advance(2).cells == life.load("gosper-gun").cells
    run("life", "parent", "gosper-gun", "--steps", 2, "-o", tmp_path / "earlier.mc")
    assert life.load(tmp_path / "earlier.mc") == printed


def test_the_tasks_input_has_a_parent_in_its_dish():
    dish = life.load(ROOT / "examples" / "life.in")
    parent = life.parse(run("life", "parent", ROOT / "examples" / "life.in").stdout)
    assert (parent.edge, parent.size) == ("dead", dish.size)
    assert parent.advance().cells == dish.cells


@pytest.mark.parametrize(
    ("arguments", "exit_code", "words"),
    [
        ("parent xs4_252 --rule B/S", 1, "Garden of Eden"),
        ("parent glider --timeout 0", 3, "time limit"),
        ("parent glider --steps 1e9", 2, "expected at most"),
        ("find --size 3x3 --period 3", 1, "no such pattern"),
        ("find --size 9x9 --period 5 --timeout 0", 3, "time limit"),
        ("find --size 9999x9999", 2, "expected at most"),
        ("find --size 5 --symmetry D3", 2, "D2_+"),
    ],
)
def test_each_failure_has_one_line_and_its_exit_code(arguments, exit_code, words):
    done = run("life", *arguments.split())
    (line,) = done.stderr.splitlines()
    assert (done.exit_code, done.stdout) == (exit_code, "")
    assert words in line


@pytest.mark.parametrize(
    ("options", "exit_code", "codes", "complete"),
    [
        ("--size 3x3 --count 9", 0, ["xs4_252", "xs4_33", "xs5_253", "xs6_356"], True),
        ("--size 4x4 --period 4 --move -1,1", 0, ["xq4_153"], False),
        ("--size 3x3 --period 3", 1, [], True),
        ("--size 3x3 --timeout 0", 3, [], False),
    ],
)
def test_json_says_whether_there_is_no_other(options, exit_code, codes, complete):
    done = run("life", "find", *options.split(), "--json")
    found = json.loads(done.stdout)
    assert (done.exit_code, found["complete"]) == (exit_code, complete)
    assert sorted(each["apgcode"] for each in found["patterns"]) == codes
    for each in found["patterns"]:
        assert life.identify(life.parse(each["rle"])).apgcode == each["apgcode"]
