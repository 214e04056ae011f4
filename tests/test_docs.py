"""Run what the manual shows.

A page's blocks run in order in one scratch folder that holds a copy of `examples`. In a `console`
block each `$` line is followed by its output, where `...` stands for anything; the output may
be left out. A command must succeed, unless it ends in a comment such as `# exits 1`. A `pycon`
block is a doctest.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support import EXAMPLES, ROOT, program

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def trimmed(text):
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines())


def run_console(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    assert block.startswith("$ "), block
    for command, shown in COMMAND.findall(block):
        if re.search(r"gridwright judge .*\.cpp", command):
            program("g++", "clang++")
        done = subprocess.run(
            # The tests already run in the environment that `uv run` would set up.
            [program("bash"), "-o", "pipefail", "-c", command.removeprefix("uv run ")],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "PATH": path},
            encoding="utf-8",
            timeout=300,
            check=False,
        )
        # Only a first run announces that it compiles kernels or builds a language model.
        output = trimmed(re.sub(r"(?m)^note: (compiling kernels|building) .*\n", "", done.stdout))
        if shown.strip():
            matches = doctest.OutputChecker().check_output(trimmed(shown), output, doctest.ELLIPSIS)
            assert matches, f"$ {command}\n{output}"
        exits = re.search(r"# exits (\d+)$", command)
        assert done.returncode == (int(exits[1]) if exits else 0), f"$ {command}\n{output}"


def run_python(block, names):
    test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    result = runner.run(test, out=report.append, clear_globs=False)
    assert result.attempted and not result.failed, "".join(report)
    names.update(test.globs)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(console|pycon)", text_of(page))],
    ids=lambda page: page.name,
)
def test_examples_do_what_the_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, block in BLOCK.findall(text_of(page)):
        if language == "console":
            run_console(block)
        elif language == "pycon":
            run_python(block, names)


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in LINK.findall(BLOCK.sub("", text_of(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target).lower())
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}


def test_the_readme_lists_every_page():
    listed = {path for path, _ in LINK.findall(text_of(PAGES[0]))}
    assert {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} <= listed


@pytest.mark.parametrize("subject", ["grille", "life", "rings"])
def test_the_reference_has_every_public_name(subject):
    reference = text_of(ROOT / "docs" / "library.md")
    module = import_module(f"gridwright.{subject}")
    for name in module.__all__:
        assert getattr(module, name) is not None
        assert re.search(rf"`{subject}\.{name}\b", reference), name
