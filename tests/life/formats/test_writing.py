import gzip
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import BadInput, life
from gridwright.life import formats
from gridwright.life.formats import listing
from tests.life.formats.support import GLIDER, cell_sets, cells_of, listed, parsed
from tests.oracles.patterns import cropped, macrocell_cells, rle_cells

COMMENTS = ("Name: A test", "Author: Ana Țepeș", "", " 3o! x = 1, y = 1", "Rule: none", "R 1/1")
rules = st.sampled_from(["B3/S23", "B36/S23", "B2/S", "B/S012345678"])
grids = st.sampled_from(["", ":T200,101", ":P141,42"])


def written(pattern, extension, note=lambda _: None):
    return b"".join(formats.WRITERS[extension](pattern, note)).decode()


def test_a_glider_in_each_format():
    glider = replace(parsed(listed(GLIDER)), comments=("Name: Glider",))
    assert written(glider, ".rle") == "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    assert written(glider, ".cells") == "!Name: Glider\n.O.\n..O\nOOO\n"
    assert written(glider, ".lif") == "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"
    assert written(glider, ".mc").startswith("[M2] (gridwright)\n#R B3/S23\n#N Glider\n")


@pytest.mark.parametrize("extension", [".rle", ".mc"])
@given(cells=cell_sets, rule=rules, grid=grids, generation=st.sampled_from([0, 7, 10**30]))
def test_rle_and_macrocell_keep_everything(extension, cells, rule, grid, generation):
    pattern = parsed(listed(cells), rule=rule + grid)
    pattern = replace(pattern, generation=generation, comments=COMMENTS)
    again = parsed(written(pattern, extension))
    assert (again, again.comments) == (pattern, COMMENTS)


@given(cells=cell_sets, rule=rules, grid=grids)
def test_life_106_keeps_position_rule_and_dish(cells, rule, grid):
    pattern = parsed(listed(cells), rule=rule + grid)
    assert parsed(written(pattern, ".lif")) == pattern


@given(cells=cell_sets, rule=rules)
def test_plaintext_keeps_shape_rule_and_comments(cells, rule):
    pattern = replace(parsed(listed(cells), rule=rule), comments=COMMENTS)
    again = parsed(written(pattern, ".cells"))
    assert (cells_of(again), again.rule, again.comments) == (cropped(cells), pattern.rule, COMMENTS)


@pytest.mark.parametrize("extension", [".rle", ".lif", ".mc"])
def test_numbers_may_pass_the_interpreters_limit_on_digits(extension):
    pattern = life.load("glider").shift(10**30, -(10**4400))
    assert parsed(written(pattern, extension)).cells == pattern.cells


@given(cells=cell_sets, at_once=st.integers(1, 9))
def test_plain_decoders_read_what_is_written(cells, at_once):
    pattern = parsed(listed(cells))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listing, "_BLOCKS_AT_ONCE", at_once)
        lines = written(pattern, ".rle").partition("B3/S23\n")[2]
    assert rle_cells(lines) == cropped(cells)
    assert all(0 < len(line) <= 70 and not line[-1].isdigit() for line in lines.splitlines())
    assert macrocell_cells(written(pattern, ".mc")) == cells


@pytest.mark.parametrize("extension", [".rle", ".cells", ".mc"])
def test_a_line_break_in_a_comment_adds_no_cell(extension):
    pattern = replace(life.load("glider"), comments=("one\nOOO\r3o!",))
    assert cells_of(parsed(written(pattern, extension))) == GLIDER


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.lif", "a.MC", "a"])
def test_gz_is_the_same_text_packed(name, tmp_path):
    glider = life.load("glider")
    glider.save(tmp_path / name)
    glider.save(tmp_path / f"{name}.gz")
    assert gzip.decompress((tmp_path / f"{name}.gz").read_bytes()) == (tmp_path / name).read_bytes()
    assert life.load(tmp_path / f"{name}.gz") == glider


@pytest.mark.parametrize("name", ["old.rle", "old.cells", "old.lif.gz"])
def test_a_vast_pattern_is_refused_and_the_old_file_kept(name, tmp_path):
    nodes = "".join(f"{level}{f' {level - 3}' * 4}\n" for level in range(4, 41))
    vast = life.load(io.StringIO(f"[M2]\n*$\n{nodes}"))
    (tmp_path / name).write_text("old")
    with pytest.raises(BadInput, match=r"too large for .* limit of .*\(\.mc\)"):
        vast.save(tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_another_extension_gets_rle_unless_that_would_mislead(tmp_path):
    life.load("blinker").save(tmp_path / "blinker.txt")
    assert (tmp_path / "blinker.txt").read_text().endswith("\n3o!\n")
    with pytest.raises(BadInput, match=r"expected \.rle, \.cells"):
        life.load("glider").save(tmp_path / "glider.jpg")


def test_what_a_file_loses_is_noted():
    notes = []
    written(life.load("glider", edge="wrap", size=(9, 9)), ".cells", notes.append)
    written(life.load("glider").shift(10**10, 0), ".rle", notes.append)
    assert [note[:30] for note in notes] == [
        "plaintext cannot hold the dish",
        "cells lie over 10^9 from the o",
    ]


@pytest.mark.filterwarnings("error")
def test_save_tells_only_its_listener_that_others_ignore_a_plaintext_rule(tmp_path, capsys):
    glider, notes = life.load("glider", rule="B36/S23"), []
    glider.save(tmp_path / "glider.cells")
    glider.save(tmp_path / "glider.cells", note=notes.append)
    assert ["B36/S23 only as a comment" in note for note in notes] == [True]
    assert capsys.readouterr() == ("", "")


def test_a_stream_is_no_path():
    with pytest.raises(BadInput, match="of type StringIO, expected a path"):
        life.load("glider").save(io.StringIO())
