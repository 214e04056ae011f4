"""Who handed in what. No program runs here."""

import html
import os
import sys
import unicodedata

import pytest

from gridwright.errors import BadInput
from gridwright.judge.marking.pupils import class_in
from tests.judge.marking.classes import fill, zipped

WHOLE = "#include <iostream>\nint main() {}"


@pytest.fixture
def found(tmp_path):
    """Each pupil's versions as (file, main, parts...), and then the files that are not opened."""

    def finding(files, *, as_zip=False):
        place = tmp_path / ("class.zip" if as_zip else "class")
        fill(tmp_path, {place.name: zipped(files)}) if as_zip else fill(place, files)
        (tmp_path / "scratch").mkdir()
        note = finding.notes.append
        finding.pupils = class_in(
            place, tmp_path / "scratch", names=["cifru"], skipped=[], note=note
        ).pupils
        return {
            pupil.name: [
                *(
                    (one.file, one.main.name, *(p.name for p in one.parts))
                    for one in pupil.versions
                ),
                *(f"{file.name}: {file.fault}" for file in pupil.unopened),
            ]
            for pupil in finding.pupils
        }

    finding.notes = []
    return finding


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_class_is_taken_as_teachers_get_it(found, as_zip):
    files = {
        "elev 10.cpp": "",
        "elev 10.exe": b"MZ\0",
        "elev 2.PAS": "",
        unicodedata.normalize("NFD", "Ábel.py"): "",
        "Ion.cpp": "",
        "ion.py": "",
        "Eva/a.cpp": WHOLE,
        "Eva/b.cpp": WHOLE + '"cifru.in"',
        "Eva/screen.png": b"\0",
        "Gelu/cifru.cbp": "",
        "__MACOSX/._Ion.cpp": "",
        "Thumbs.db": "",
        "Radu.zip": zipped({"p/inner.zip": zipped({"main.cpp": WHOLE})}),
        "Vlad.cpp.txt": "",
        "notes.txt": "I used print() and int main() in the end.",
        "Zoe.docx": b"PK\0",
    }
    assert list(found(files, as_zip=as_zip).items())[1:] == [
        ("elev 2", [("elev 2.PAS", "elev 2.PAS")]),
        ("elev 10", [("elev 10.cpp", "elev 10.cpp")]),
        ("Eva", [("Eva/b.cpp", "b.cpp"), ("Eva/a.cpp", "a.cpp")]),
        ("Gelu", []),
        ("Ion.cpp", [("Ion.cpp", "Ion.cpp")]),
        ("ion.py", [("ion.py", "ion.py")]),
        ("Radu", [("Radu.zip/p/inner.zip/main.cpp", "main.cpp")]),
        ("Vlad", [("Vlad.cpp.txt", "Vlad.cpp")]),
        ("Zoe", ["Zoe.docx: it is not a .cpp, .c, .py, .pas, .java or .cs file"]),
    ]
    assert found.pupils[0].name == "Ábel"
    assert found.notes == ["skipped 2 files that are not programs: elev 10.exe and notes.txt"]


@pytest.mark.parametrize(
    ("files", "as_zip", "names"),
    [
        (["Tema/a.py", "Tema/b.py", "__MACOSX/x"], True, ["a", "b"]),
        (["Tema/a.py", "Tema/b.py"], False, ["Tema"]),
        (["Tema/Ana/a.py"], True, ["Ana"]),
        (["~Ana.py", "~$Ana.docx", "Obj/a.py", "obj/a.cs"], False, ["Obj", "~Ana"]),
        (["Ana_1_assignsubmission_file/a.py"], True, ["Ana"]),
        (["Ana_1_assignsubmission_file_/a.py", "Ana_1_assignsubmission_x/b.py"], True, ["Ana"]),
        (
            ["A_1_assignsubmission_file/a.py", "A_2_assignsubmission_file/a.py"],
            True,
            ["A (1)", "A (2)"],
        ),
        (
            ["6B/A_B_1_assignsubmission_file/a.py", "6B/C_2_assignsubmission_file/a.py"],
            False,
            ["A_B", "C"],
        ),
    ],
)
def test_wrapping_folders_and_moodles_names_are_taken_off(found, files, as_zip, names):
    assert list(found(dict.fromkeys(files, ""), as_zip=as_zip)) == names


def test_moodles_download_with_no_folders_keeps_a_project_together(found):
    start = "Ana_7_assignsubmission_file"
    pupils = found({f"{start}_main.cpp": WHOLE, f"{start}_my_ring.h": ""}, as_zip=True)
    assert pupils == {"Ana": [(f"{start}/main.cpp", "main.cpp", "my_ring.h")]}


def test_a_program_pasted_into_moodle_is_a_program(found):
    lines = ["for x in input():", "    print(x < 'a')"]
    page = "".join(f"<p>{html.escape(line).replace(' ', '&nbsp;')}</p>\n" for line in lines)
    place = "{}_assignsubmission_onlinetext/onlinetext.html"
    pupils = found({place.format("A_1"): page, place.format("B_2"): "<p>See my drive</p>"})
    assert found.pupils[0].versions[0].main.read_text().splitlines() == lines
    assert pupils["B"] == [f"{place.format('B_2')}: no program was found in it"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize(
    ("text", "suffixes"),
    [
        (WHOLE + '// ő\nf.open("a");', [".cpp"]),
        ("#include <stdio.h>\nint main() {}", [".cpp", ".c"]),
        ("class A { public static void main(String[] a) { System.out.print(1); } }", [".java"]),
        ("class A { static void Main() {} }", [".cs"]),
        ("BEGIN\r\n  writeln(1)\r\nEND.\r\n", [".pas"]),
        ("n = int(input())\r\n", [".py"]),
    ],
)
def test_a_text_is_tried_in_the_languages_that_it_may_be(found, text, suffixes, encoding):
    assert found({"a.txt": text.encode(encoding)}) == {
        "a": [("a.txt", f"a{end}") for end in suffixes]
    }


def test_each_program_gets_the_files_that_lie_nearest(found):
    files = {
        "A/cifru/main.cpp": WHOLE,
        "A/cifru/src/ring.cpp": "// int main() {}",
        "A/cifru/include/ring.h": "",
        "A/life/main.cpp": WHOLE,
        "A/life/dish.cpp": "",
        "B/Main.java": "class Main { void main() { Ring.turn(); } }",
        "B/Ring.java": "class Ring { void main() {} }",
        "C/ring.py": "",
        "C/main.py": "from ring import turn",
        "D/ring.pas": "{ mine } unit ring;",
        "D/p.pas": "uses ring;",
    }
    assert found(files) == {
        "A": [
            ("A/cifru/main.cpp", "main.cpp", "ring.h", "ring.cpp"),
            ("A/life/main.cpp", "main.cpp", "dish.cpp"),
        ],
        "B": [("B/Main.java", "Main.java", "Ring.java"), ("B/Ring.java", "Ring.java")],
        "C": [("C/main.py", "main.py", "ring.py")],
        "D": [("D/p.pas", "p.pas", "ring.pas")],
    }


def test_work_that_cannot_be_opened_is_named_with_its_reason(found, monkeypatch):
    monkeypatch.setattr("gridwright.judge.marking.handins._PUPIL_MEGABYTES", 1)
    deep = zipped({"a.py": ""})
    for _ in range(3):
        deep = zipped({"z.zip": deep})
    half = zipped({"a.in": bytes(600_000)})
    files = {
        "a.zip": deep,
        "b.zip": b"PK broken",
        "c.rar": b"Rar!",
        "d.cpp": "{\\rtf1 int main() {}}",
        "e.py": "#" * (5 << 20),
        "f/1.zip": half,
        "f/2.zip": half,
        "g/ring.xlsx": b"PK\0",
        "h.py": "",
    }
    assert found(files) == {
        "a": ["a.zip/z.zip/z.zip/z.zip: it passes the limit of 3 zips in one another"],
        "b": ["b.zip: it is no zip archive, or it is damaged"],
        "c": ["c.rar: of archives, only zip can be opened"],
        "d": ["d.cpp: it is not plain text, whatever its name says"],
        "e": ["e.py: it is larger than 4 MB"],
        "f": ["f/2.zip: unpacked, it passes the limit of 1 MB"],
        "g": ["g/ring.xlsx: it is not a .cpp, .c, .py, .pas, .java or .cs file"],
        "h": [("h.py", "h.py")],
    }


@pytest.mark.skipif(sys.platform == "win32", reason="makes links")
def test_links_that_lead_nowhere_and_pipes_are_not_opened(found, tmp_path):
    (tmp_path / "class" / "c").mkdir(parents=True)
    os.symlink("a.py", tmp_path / "class" / "a.py")
    os.mkfifo(tmp_path / "class" / "b.py")
    os.symlink("..", tmp_path / "class" / "c" / "up")
    assert found({}) == {
        "a": ["a.py: it is not a plain file"],
        "b": ["b.py: it is not a plain file"],
        "c": ["c/up: it is a link, not a file"],
    }


def test_programs_past_the_limit_are_named_and_the_likeliest_is_kept(found):
    *versions, spare = found({f"A/{name}.py": "" for name in [*range(100, 130), "cifru"]})["A"]
    assert (len(versions), versions[0]) == (20, ("A/cifru.py", "cifru.py"))
    assert spare == "A/119.py: it passes the limit of 20 programs for a pupil"


def test_a_class_that_is_no_zip_is_refused(tmp_path):
    fill(tmp_path, {"ana.py": "print(1)"})
    with pytest.raises(BadInput, match=r"ana\.py: it is no zip archive"):
        class_in(tmp_path / "ana.py", tmp_path, names=(), skipped=(), note=print)
