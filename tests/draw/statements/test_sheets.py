import re
from itertools import combinations, product

import pytest

from gridwright import language, tasks
from gridwright.draw import statements
from gridwright.judge import examples
from gridwright.judge.suite import answer_to
from gridwright.tasks.sablon import rules
from tests.draw.pages.browser import chromium
from tests.support import run

each_task = pytest.mark.parametrize("name", tasks.names())


def markdown(name, *options):
    return run("statement", name, "-o", "-", *options).stdout


def blocks(text):
    return re.findall(r"```\n(.*?)```", text, re.DOTALL)


def test_each_statement_prints_on_one_page_and_the_answers_on_their_own(tmp_path):
    def pages(name, *options):
        assert run("statement", name, "-o", tmp_path / "a.html", *options).exit_code == 0
        tab.goto((tmp_path / "a.html").as_uri())
        assert not re.search(r"[$\\`{*]", tab.inner_text("body"))
        # Letter is shorter than A4, and the page's text is no wider on it.
        return len(re.findall(rb"/Type /Page\b", tab.pdf(format="Letter")))

    with chromium() as browser:
        tab = browser.new_page()
        for name, code in product(tasks.names(), language.LANGUAGES):
            assert pages(name, "--lang", code) == 1, (name, code)
        assert pages("cifru", "--exercises", 1) == 3


@pytest.mark.parametrize(
    ("name", "pieces"),
    [
        ("sablon", ["CODIF", "ICARE", "␣CU␣S", "ABLON", ". . . . C . . . . .   . . . . I"]),
        ("cifru", ["[5][2][3][4] 2 ", " 3 [4][3][2] 1", "27 + 9", "36"]),
        ("life", ["# # # . .", ". # # # .", "After 4 steps"]),
    ],
)
def test_the_picture_shows_the_sample(name, pieces):
    test, answer, picture = blocks(markdown(name))
    assert (test, answer) == examples.sample(name)
    assert [piece for piece in pieces if piece not in picture] == []


@each_task
def test_exercises_are_valid_different_and_rightly_answered(name, tmp_path):
    sheets = markdown(name, "--exercises", 12, "--seed", 5).split("break-before")
    tests, answers = blocks(sheets[1])[::2], blocks(sheets[2])[::2]
    assert len(set(tests)) == len(answers) == 12
    for test, answer in zip(tests, answers, strict=True):
        assert run("validate", name, stdin=test).stdout == "valid\n"
        (tmp_path / "test").write_text(test)
        assert run("check", name, tmp_path / "test", "-", stdin=answer).stdout == "accepted\n"


@each_task
def test_the_noted_seed_gives_the_same_exercises_in_every_language(name):
    def inputs(text):
        return blocks(text.split("break-before")[1])[::2]

    first = run("statement", name, "-o", "-", "--exercises", 3)
    seed = int(first.stderr.removeprefix("note: the seed is "))
    options = "--exercises", 3, "--lang", "hu", "--seed"
    assert inputs(markdown(name, *options, seed)) == inputs(first.stdout)
    assert inputs(markdown(name, *options, seed + 1)) != inputs(first.stdout)


def test_a_worksheet_has_room_for_the_sums_and_explains_its_sign_for_a_space():
    sheets = markdown("cifru", "--exercises", 2, "--seed", 1).split("break-before")
    assert re.search(r"\[2\]( +\.){4}", blocks(sheets[1])[3])
    assert "___\xa0+\xa0___" in sheets[1]
    statement, exercises, _ = markdown("sablon", "--exercises", 4, "--seed", 1).split(
        "break-before"
    )
    assert all("␣ stands for a space." in sheet for sheet in (statement, exercises))


def test_one_grille_alone_fits_an_exercise():
    for test, _answer in statements.exercises("sablon", 3, 0, answer_to).tests:
        message, rows = rules.parse(test.encode())
        grilles = combinations(product(range(len(rows)), repeat=2), len(message) // 4)
        assert sum(rules.reading(rows, holes) == message for holes in grilles) == 1


@pytest.mark.parametrize("options", [["-o", "a.pdf"], ["-o", "a.md", "--exercises", 101]])
def test_what_cannot_be_made_is_refused(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("statement", "life", *options).exit_code == 2
    assert not list(tmp_path.iterdir())
