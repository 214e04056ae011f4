"""A pupil's page, as Chromium shows it on a phone."""

import pytest

from gridwright.language import LANGUAGES
from tests.draw.pages.browser import PHONE, chromium
from tests.judge.programs import PROGRAMS, RIGHT, needs_compiler, with_files
from tests.support import run

pytestmark = pytest.mark.slow

# Blanks at both ends of lines, and characters that mean something in HTML.
TEST = ' <&"\n2\n <\n"&\n'
WRONG = {
    "Crash.py": "import json\n" + "\n" * 10 + "json.loads(input())  # <b>\n",
    "Files.py": with_files(RIGHT, "sablon1"),
    "Header.cpp": "#include <vector>\nstd::vector<int&> v;\n",
    "Linker.cpp": "int f();\nint main() { return f(); }",
}
# The cells in which a word is broken between two lines.
BROKEN = """() => [...document.querySelectorAll("th, .groups td")].filter((cell) => {
  const range = document.createRange();
  range.selectNodeContents(cell.querySelector("code") ?? cell);
  const lines = new Set([...range.getClientRects()].map((box) => box.top));
  return lines.size > cell.textContent.split(" ").length;
}).map((cell) => cell.textContent)"""


@pytest.fixture(scope="module")
def phone():
    with chromium() as browser:
        page = browser.new_page(**PHONE, permissions=["clipboard-read", "clipboard-write"])
        yield page
        page.close()


def marked(folder, task, files, *options):
    (folder / "class").mkdir()
    for name, source in files.items():
        needs_compiler(name)
        (folder / "class" / name).write_text(source, encoding="utf-8")
    results = "--feedback", folder / "pages", "-o", folder / "marks.csv"
    done = run("mark", task, folder / "class", "--time-limit", 30, *results, *options)
    assert done.exit_code == 0, done.stderr
    return lambda pupil: (folder / "pages" / f"{pupil}.html").as_uri()


def own_tests(folder):
    (folder / "sablon").mkdir()
    (folder / "sablon" / "1.in").write_text(TEST)
    (folder / "sablon" / "1.ok").write_text("OX\nXX\n")
    return folder / "sablon"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_fits_a_phone_and_shows_nothing_of_the_teachers(phone, tmp_path, language):
    address = marked(tmp_path, own_tests(tmp_path), WRONG, "--lang", language)
    for file in WRONG:
        phone.goto(address(file.partition(".")[0]))
        text = phone.inner_text("body")
        assert phone.get_attribute("html", "lang") == language and file in text
        assert [word for word in ("`", "--", str(tmp_path), "/usr", "/lib") if word in text] == []
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
        assert phone.evaluate(BROKEN) == []


def test_the_named_line_is_shown_and_the_input_is_copied_and_downloaded_exactly(phone, tmp_path):
    address = marked(tmp_path, own_tests(tmp_path), {"Crash.py": WRONG["Crash.py"]})
    phone.goto(address("Crash"))
    assert phone.inner_text(".named").split("\t") == ["12", "json.loads(input())  # <b>"]
    assert "beside your program" not in phone.inner_text("body")

    phone.get_by_role("button", name="Copy").click()
    phone.get_by_role("button", name="Copied").wait_for()
    assert phone.evaluate("navigator.clipboard.readText()") == TEST
    with phone.expect_download() as pending:
        phone.get_by_role("link").click()
    assert pending.value.suggested_filename == "sablon.in"
    assert pending.value.path().read_bytes() == TEST.encode()


@pytest.mark.usefixtures("unshrunk")
def test_what_strict_tests_ask_for_is_said_when_only_they_fail(phone, tmp_path):
    short = (PROGRAMS / "sablon_row_array_short.cpp").read_text()
    files = {"Short.cpp": short, "Greedy.cpp": short.replace("50", "51")}
    address = marked(tmp_path, "sablon", files, "--seed", 0)
    phone.goto(address("Greedy"))
    assert phone.locator(".groups tr").all_inner_texts()[1:] == [
        "classic\t19 / 19\t59.4 / 59.4",
        "strict\t0 / 13\t0 / 40.6",
    ]
    assert "The strict tests ask for backtracking" in phone.inner_text(".hint")
    assert "Save the input as sablon.in, beside your program." in phone.inner_text("body")
    phone.goto(address("Short"))
    assert "backtracking" not in phone.inner_text("body")


def test_an_accepted_program_gets_its_warning(phone, tmp_path):
    # The unset `S` goes to standard error, so that the verdict does not depend on the machine.
    source = (PROGRAMS / "cifru_uninitialised.cpp").read_text()
    source = source.replace("int S;", "int S,T=0;").replace("S+=maxi;", "S+=maxi; T+=maxi;")
    source = source.replace("fout<<S", "cerr<<S; fout<<T")
    phone.goto(marked(tmp_path, "cifru", {"Ana.cpp": source})("Ana"))
    assert phone.inner_text(".right") == "accepted"
    assert phone.inner_text(".hint p").startswith("line 40: S may be used before")
    assert "it may fail on another judge" in phone.inner_text("body")


@pytest.mark.parametrize(("task", "says"), [("sablon", True), ("life", True), ("cifru", False)])
def test_the_printed_statement_says_that_strict_tests_exist(task, says):
    assert ("In the strict tests" in run("statement", task, "-o", "-").stdout) == says
