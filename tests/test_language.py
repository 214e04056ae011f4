import ast
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from babel.messages import Catalog

from gridwright import language
from gridwright.errors import BadInput
from gridwright.language import _, english, joined, ngettext, speaking
from tests.support import run
from tools import catalogues

extracted = cache(catalogues.extracted)


def test_the_catalogues_are_complete_and_compiled():
    """`python -m tools.catalogues` updates and compiles them."""
    template = extracted()
    for code in catalogues.TRANSLATED:
        catalogue = catalogues.stored(code)
        assert list(catalogues.faults(template, catalogue)) == []
        assert catalogues.path_of(code, ".mo").read_bytes() == catalogues.compiled(catalogue)


def test_no_message_hides_from_the_extraction():
    """Before Python 3.12 Babel cannot see into an f-string, and an f-string is never a template."""
    sources = (path.read_text("utf-8") for path in catalogues.PACKAGE.rglob("*.py"))
    templates = [
        node.args[0]
        for source in sources
        if "gridwright.language" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "N_", "ngettext")
    ]
    assert not [ast.unparse(node) for node in templates if isinstance(node, ast.JoinedStr)]
    literals = [node.value for node in templates if isinstance(node, ast.Constant)]
    assert literals and [text for text in literals if text not in extracted()] == []


ROWS = "{n} row of {size}", "{n} rows of {size}"


@pytest.mark.parametrize(
    ("template", "forms", "flags", "faults"),
    [
        (ROWS, ("o linie de {size}", "{n} linii de {size}", "{n} de linii de {size}"), [], []),
        (ROWS, ("{n} {size}", "{n} {size}"), [], ["untranslated"]),
        (ROWS, ("{n} {size}", "{n} {size}", ""), [], ["untranslated"]),
        (ROWS, ("{n} {size}",) * 3, ["fuzzy"], ["fuzzy"]),
        (ROWS, ("{n} {size}", "{size}", "{n} {size}"), [], ["other placeholders"]),
        (ROWS, ("{n} {size} {more}",) * 3, [], ["other placeholders"]),
        (ROWS, ("{n} şi {size}",) * 3, [], ["a look-alike for ș, ț, ő or ű"]),
        (
            ROWS,
            ("A(z) {n} {size}",) * 3,
            [],
            ['write "a" for "a(z)"; it becomes "az" where the value needs that'],
        ),
        ("{n} lines", "{n} linii", [], ["missing", "stale"]),
    ],
)
def test_each_fault_of_a_catalogue_is_found(template, forms, flags, faults):
    source, catalogue = Catalog(), Catalog("ro")
    source.add(ROWS)
    catalogue.add(template, forms, flags=flags)
    assert [fault.split(":")[0] for fault in catalogues.faults(source, catalogue)] == faults


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        ("en", "0 rows, 1 row, 19 rows, 20 rows, 101 rows"),
        ("ro", "0 linii, o linie, 19 linii, 20 de linii, 101 linii"),
        ("hu", "0 sor, 1 sor, 19 sor, 20 sor, 101 sor"),
    ],
)
def test_plurals_follow_the_language(code, counts):
    with speaking(code):
        assert ", ".join(ngettext("{n} row", "{n} rows", n) for n in (0, 1, 19, 20, 101)) == counts


@pytest.mark.parametrize(
    ("article", "values"),
    [
        ("az", [1, 5, 57, 599, 1000, 1999, 5000, "1\xa0000\xa0000", "északi", "`input.txt`"]),
        ("a", [0, 2, 10, 15, 100, 12345, "10\xa0000", "100\xa0000", "keleti", "'Cifru'"]),
    ],
)
def test_the_hungarian_article_suits_the_value_after_it(article, values):
    for value in values:
        with speaking("hu"):
            assert (
                _("Where can hole {hole} be?", hole=value) == f"Hol lehet {article} {value}. lyuk?"
            )
        with speaking("ro"):
            assert _("a {word}", word=value) == f"a {value}"


def test_a_message_keeps_its_english_inside_others_and_between_threads_and_processes():
    def reason():
        found = ngettext("{n} cell", "{n} cells", 2)
        return str(BadInput(_("the row has {found}, expected {size}", found=found, size="{3}"), 4))

    with speaking("hu"), ThreadPoolExecutor() as pool:
        message = joined("; ", [pool.submit(reason).result(), "x"])
    message = pickle.loads(pickle.dumps(message))
    assert message == "4. sor: a sorban {3} helyett 2 mező van; x"
    assert english(message) == "line 4: the row has 2 cells, expected {3}; x"


def test_the_option_outranks_the_variable_and_lasts_for_one_command(monkeypatch):
    def title(*options):
        return run("statement", "life", "-o", "-", *options).stdout.splitlines()[0]

    assert title() == "# Life"
    monkeypatch.setenv("GRIDWRIGHT_LANG", "HU")
    assert (title(), title("--lang", "ro")) == ("# Életjáték", "# Jocul vieții")
    assert language.spoken() == "en"
    assert run("solve", "life", stdin="").stderr.endswith("expected the size n\n")
    monkeypatch.setenv("GRIDWRIGHT_LANG", "de")
    result = run("statement", "life", "-o", "-")
    assert result.exit_code == 2 and "GRIDWRIGHT_LANG" in result.stderr


def test_an_error_that_ends_a_command_is_translated(tmp_path):
    result = run("statement", "life", "--lang", "ro", "-o", tmp_path / "no" / "life.md")
    assert result.stderr.endswith("life.md: fișierul sau folderul nu există\n")


@pytest.mark.parametrize("code", catalogues.TRANSLATED)
def test_a_verdict_is_translated_for_people_and_never_in_json(code, tmp_path):
    (tmp_path / "a.py").write_text("print(input())")
    (tmp_path / "1.in").write_text("2\n1 2\n3 9\n")

    def judged(*options):
        return run("judge", "cifru", "--tests", tmp_path, *options, "--", tmp_path / "a.py").stdout

    def without_measures(report):
        return re.sub(r'"(seconds|memory_mb)": .*', "", report)

    report = judged("--json", "--lang", code)
    assert "0 rows after the total" in report
    assert without_measures(report) == without_measures(judged("--json"))
    assert not re.search("wrong|expected|output", judged("--lang", code))


@pytest.mark.parametrize("code", catalogues.TRANSLATED)
def test_a_page_or_a_checker_gets_each_form_of_a_message(code):
    expected = {}
    for message in catalogues.stored(code):
        if message.pluralizable:
            expected[message.id[0]] = list(message.string)
        elif message.id and message.id != message.string:
            expected[message.id] = [message.string]
    table = language.translations(code, ["", "no such message", *expected])
    assert {text: set(forms) for text, forms in table.items()} == {
        text: set(forms) for text, forms in expected.items()
    }
    assert table["{n} row"][: len(expected["{n} row"])] == expected["{n} row"]
