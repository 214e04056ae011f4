import gzip
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import BadInput, life
from gridwright.life.formats import pclife, runs, source
from tests.life.formats.support import GLIDER, cells_of, listed, parsed, refusal
from tests.oracles.patterns import cropped, drawn, rle_cells
from tests.support import DATA

REPORTED = json.loads((DATA / "life" / "reported.json").read_text(encoding="utf-8"))
GLIDERS = {
    "rle": "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "plaintext": "!Name: Glider\n.O\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#D Glider\n#N\n#P 0 0\n.*\n..*\n***\n",
    "life 1.06": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "macrocell": "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "apgcode": "xq4_456\n",
}
SAVED_AS = {
    "clean": str.encode,
    "gzip": lambda text: gzip.compress(text.encode()),
    "two gzip members": lambda text: b"".join(
        gzip.compress(part.encode()) for part in (text[:5], text[5:])
    ),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 and gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines round it": lambda text: f"\n\n{text}\n\n".encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: re.sub("(?m)^", "    ", text).encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "capitals": lambda text: text.upper().encode(),
    "small letters": lambda text: text.lower().encode(),
    "latin-1": lambda text: text.replace("Glider", "Planeur à Gérard").encode("latin-1"),
}


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["file"])
def test_inputs_that_broke_other_programs(case, tmp_path):
    path = tmp_path / case["file"]
    path.write_bytes(case["text"].encode())
    assert cropped(cells_of(life.load(path).advance(case["steps"]))) == drawn(*case["rows"])


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", GLIDERS)
def test_every_format_however_it_was_saved(name, saved_as):
    assert cells_of(parsed(SAVED_AS[saved_as](GLIDERS[name]))) == GLIDER


@pytest.mark.parametrize("name", ["rle", "life 1.05", "life 1.06", "macrocell"])
def test_a_title_above_a_header_is_a_comment(name):
    notes = []
    pattern = parsed("Our best ship\n\n" + GLIDERS[name], note=notes.append)
    assert (cells_of(pattern), pattern.comments[0]) == (GLIDER, "Our best ship")
    assert notes == ["the text above the pattern's header is taken as a comment"]


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o",
        "x=3,y=3\nbob$2bo$3o\n",
        "x = 1, y = 99\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Life,\n.A$2.A$3A!",
        "x = 3, y = 3\nbo$\n#C Hello! 3o\n2bo$ 3\no! 5o and more\nx = 9, y = 9\n",
        "bo$2bo$3o!\nx = 1, y = 1, rule = WireWorld\no!",
        ".o\n..o\nooo",
        ". O .\n. . O\nO O O\n",
        "# drawn by Ana\n.*\n! in between\n..*\n***",
        "#P 0 0\n.*\n#P 2 1\n*\n#P 0 2\n***",
        "1 0\n2 1\n0 2\n1 2\n2 2\n2 2\n",
        "#Life 1.06\n1,0\n2, 1\n0;2\n+1 2\n2 2\n",
    ],
)
def test_other_spellings_of_a_glider(text):
    assert cells_of(parsed(text)) == GLIDER


@pytest.mark.parametrize(
    "text", ["x = 0, y = 0\n!", "!", "!Name: nothing\n", "#Life 1.06\n", "[M2]\n", "xs0_0", "..\n."]
)
def test_an_empty_pattern(text):
    assert parsed(text).population == 0


def test_rows_of_o_are_plaintext_unless_something_marks_them_as_rle():
    assert cells_of(parsed("oo\noo\n")) == drawn("OO", "OO")
    assert cells_of(parsed("oo\noo!\n")) == drawn("OOOO")


@pytest.mark.parametrize(
    "text",
    [
        "x = 1, y = 1, rule = b36s23\no!",
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 2/2\nx = 1, y = 1, rule = S23/B36\no!",
        "#Life 1.05\n#R 23/36\n#P 0 0\n*",
        "#Life 1.06\n#R B36/S23\n0 0",
        "[M2]\n#R B36/S23\n*$",
        "!Rule: B36/S23\nO",
    ],
)
def test_where_each_format_keeps_its_rule(text):
    assert str(parsed(text).rule) == "B36/S23"


def test_position_generation_and_comments():
    pattern = parsed(
        f"#CXRLE Pos=-5,{10**30} Gen=3480106827776\n#N Dot\n#O Ana\n#C  two\n#C\n"
        "x = 2, y = 1\nbo! the end\nreally"
    )
    assert (cells_of(pattern), pattern.generation) == ({(-4, 10**30)}, 3480106827776)
    assert pattern.comments == ("Name: Dot", "Author: Ana", " two", "", "the end", "really")


def test_older_ways_to_give_a_position():
    assert cells_of(parsed("#R -3 4\nx = 1, y = 1\no!")) == {(-3, 4)}
    assert cells_of(parsed("#Life 1.05\n#P -2 -1\n.*\n.\n*\n#P\n*")) == {(-1, -1), (-2, 1), (0, 0)}


def test_cells_far_apart_cost_nothing():
    assert cells_of(parsed(f"o{10**18}bo{10**12}$o!")) == {(0, 0), (10**18 + 1, 0), (0, 10**12)}
    far = {(10**40, -5), (10**40 + 10**18, 7)}
    assert cells_of(parsed(listed(far))) == far


def test_a_vast_macrocell_pattern_is_not_expanded():
    nodes = "".join(f"{level}{f' {level - 3}' * 4}\n" for level in range(4, 201))
    assert parsed(f"[M2]\n{'********$' * 8}\n{nodes}").population == 4**200


runs_of_cells = st.lists(
    st.tuples(
        st.sampled_from(["", "", "1", "2", "7", "63", "64", "65", "200"]), st.sampled_from("bboo$")
    )
).map(lambda tokens: "".join(map("".join, tokens)))


@given(body=runs_of_cells, width=st.integers(1, 9), piece=st.integers(1, 500))
def test_the_scanner_agrees_with_a_plain_decoder(body, width, piece):
    wrapped = re.sub(f"(.{{{width}}})", "\\1\n", body)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_PIECE", piece)
        assert cells_of(parsed(f"x = 0, y = 0\n{wrapped}!")) == rle_cells(body)


@pytest.mark.parametrize("piece", [1, 1000])
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("bo$\n2bz$3o!", "line 3, column 3: found 'z', expected a count, 'b' (dead)"),
        ("bo$2bé!", "line 2, column 6: found 'é'"),
        (".A$2.B!", "line 2, column 6: found 'B'"),
        (f"o{2**62}${2**62}$o!", "line 2, column 41: the run reaches past the limit of 2^62"),
        ("9" * 19 + "bo!", "line 2, column 20: the run reaches past the limit of 2^62"),
        ("0o!", "line 2, column 2: found a count of 0"),
        ("bo$2bo$3\n", "line 2, column 8: the cells end in the middle of a run"),
        ("bo$2bo\n", "line 2, column 7: the file ends after 2 rows of 3, with no '!'"),
        ("1000000000000o!", "line 2, column 14: the runs hold more than the limit of 67,108,864"),
        ("99o$\n67108800o!", "line 3, column 9: the runs hold more than the limit"),
        ("9" * 5000 + "bo!", "line 2, column 5001: the run reaches past the limit of 2^62"),
        (f"{2**62}b{2**62}bo!", "line 2, column 40: the run reaches past the limit of 2^62"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_runs(piece, body, message, monkeypatch):
    monkeypatch.setattr(runs, "_PIECE", piece)
    assert refusal(f"x = 3, y = 3\n{body}").startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ("#C nothing else\n", "line 1: the file has only comments"),
        ("\n<html>", "line 2, column 1: found '<html>', expected a pattern"),
        ("#C\nx = 3, y =", "line 2, column 1: found 'x = 3, y =', expected a header"),
        ("x = 3, y = 3, rule = B3/S2", "line 1, column 27: the file ends after 0 rows of 3"),
        ("#C\nx = 1, y = 1, rule = B9/S\no!", "line 2: the rule 'B9/S' counts 9 neighbours"),
        ("#CXRLE Pos=1\no!", "line 1: found 'Pos=1', expected Pos=x,y"),
        ("#CXRLE Gen=-1\no!", "line 1: found 'Gen=-1', expected Gen="),
        (f"#CXRLE Gen={'9' * 30000}\no!", "line 1: the number has more than the limit"),
        ("!c\n.O\n.X", "line 3, column 2: found 'X', expected '.' (dead) or 'O' (alive)"),
        ("OO\n##\n", "line 2, column 1: found '#'"),
        ("OO O\n.OO.", "line 1, column 3: found ' '"),
        (" O\n  O\nOOO", "line 2, column 3: the rows are indented unevenly"),
        ("#Life 1.05\n#P 0\n*", "line 2: found '#P 0', expected '#P x y'"),
        ("#Life 1.05\n#P 0 0\n.*x", "line 3, column 3: found 'x'"),
        ("#Life 1.06\n0 0\n1", "line 3, column 1: found '1', expected two whole numbers"),
        (f"#Life 1.06\n0 0\n{2**62} 0", "line 3: the cell lies past the limit of 2^62"),
        ("[M2]\n#G x\n*$", "line 2: found '#G x', expected '#G' and a number"),
        ("[M2]\n.........*$", "line 2, column 1: found '.........*$', expected a leaf"),
        ("[M2]\n$$$$$$$$*$", "line 2, column 1: found '$$$$$$$$*$', expected a leaf"),
        ("[M2]\n*$\n4 1 0", "line 3, column 1: found '4 1 0', expected a node"),
        ("[M2]\n*$\n4 1 2 0 0", "line 3, column 5: node 2 is not defined yet"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3, column 9: node 1 has level 3, expected 4"),
        ("[M2]\n*$\n4 1 0 0 0\n**$\n", "line 4, column 1: the last node is not the one largest"),
        ("[M2]\n1 0 2 0 1", "line 2, column 1: found a node of level 1, expected 4 or more: multi"),
        ("[M2]\n1000000000 0 0 0 0", "line 2, column 1: the level 1000000000 is past the limit"),
        ("xs4_3", "line 1: the apgcode 'xs4_3' spells 2 cells"),
        ("xp2_7y", "line 1: found 'xp2_7y', expected an apgcode"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "line 1: found 'yl144_1_16_"),
        ("xp2_7\nxs4_33", "line 2, column 1: found 'xs4_33', expected nothing after the apgcode"),
        (b"PK\x03\x04", "this is a zip archive"),
        (b"\x89PNG\r\n\x1a\n\0\0", "line 1: found byte 0x89, expected text"),
        (b"\x1f\x8b not gzip at all", "the gzip file is damaged"),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_a_bad_file_gets_its_line_and_cause(text, message):
    assert refusal(text).startswith(message)


def test_a_macrocell_file_with_unused_nodes_gets_a_note():
    notes = []
    assert parsed("[M2]\n*$\n**$\n4 1 0 0 0", note=notes.append).population == 1
    assert notes == ["some nodes are not part of the pattern: the file may be truncated"]


def test_a_truncated_gzip_file_names_the_line_reached():
    whole = gzip.compress(listed((x, 0) for x in range(100)).encode(), compresslevel=0)
    assert (
        refusal(whole[: whole.index(b"\n50 0") + 3]) == "line 52: the gzip file is truncated here"
    )


def test_a_gzip_bomb_is_refused():
    assert "unpacks to more than 32 MiB" in refusal(gzip.compress(b"b" * 2**20) * 1000)


def test_endless_comments_are_refused():
    assert refusal("#C\n" * 200_000 + "o!").startswith("line 100001, column 1: the file has more")


@pytest.mark.parametrize("text", ["#Life 1.05\n**\n**\n", "0 0\n#P\n***\n", "#Life 1.05\n***\n5 5"])
def test_life_files_have_a_limit_on_cells(text, monkeypatch):
    monkeypatch.setattr(pclife, "MOST_CELLS", 3)
    assert refusal(text) == "line 3: the file has more than the limit of 3 live cells"


def test_an_endless_stream_is_refused(monkeypatch):
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"b" * size

    monkeypatch.setattr(source, "LARGEST_FILE", 1 << 22)
    with pytest.raises(BadInput, match="larger than the limit"):
        life.load(Endless())


@given(st.sampled_from(list(GLIDERS.values())), st.data())
def test_a_damaged_file_is_read_or_refused_with_a_line(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    damaged = text[:start] + data.draw(st.text("0149 \n#!$.*boxRP=-_é", max_size=4)) + text[end:]
    try:
        assert parsed(damaged, note=lambda _: None).population >= 0
    except BadInput as error:
        assert error.line or "B0" in error.reason


@pytest.mark.parametrize("rule", ["", ", rule = B36/S23", ",RULE=b36s23"])
def test_an_rle_that_lost_its_line_breaks(rule):
    pattern = parsed(f"x = 3, y = 3{rule} bo$2bo$ 3o! A glider")
    assert cells_of(pattern) == GLIDER
    assert str(pattern.rule) == ("B36/S23" if rule else "B3/S23")


def test_an_rle_that_is_cut_before_its_last_row():
    assert "ends after 2 rows of 3" in refusal("x = 3, y = 3\nbo$2bo$\n")
    assert cells_of(parsed("x = 3, y = 3\nbo$2bo$3o$")) == GLIDER
