"""The problem archive of Kilonova: numbered tests, their settings, and attachments."""

import json
from pathlib import Path

from gridwright import tasks
from gridwright.judge.export import numbered, standalone
from gridwright.judge.export.package import Files, Layout, Package
from gridwright.judge.process import MB
from gridwright.language import _, spoken


def _files(package: Package, path: Path) -> Files:
    files = {"grader.properties": _properties(package)}
    doubling = _("Programs in Python get twice the time.")
    statement = numbered.markdown(package, f"- {doubling}\n")
    # Kilonova ignores a checker that is not marked `exec`, and must not run the validator.
    for file, text, private, runs in (
        (f"statement-{spoken()}.md", statement, False, False),
        ("checker.py", numbered.checker(package.name), True, True),
        ("validator.py", standalone.validator(package.name), True, False),
    ):
        marks = json.dumps({"visible": False, "private": private, "exec": runs})
        files |= {f"attachments/{file}": text, f"attachments/{file}.att_props": f"{marks}\n"}
    return files | numbered.tests(package) | numbered.solutions(package)


def _properties(package: Package) -> str:
    """The settings. They define no groups, since Kilonova scores a group as all or nothing."""
    settings = {
        "problem_name": _(tasks.find(package.name).TITLE),
        "source": package.source(),
        "time": f"{package.limits.seconds:g}",
        "memory": package.limits.memory_bytes // MB,
        "console_input": str(package.console).lower(),
        "test_name": package.name,
    }
    return "".join(f"{key}={value}\n" for key, value in settings.items())


LAYOUT = Layout(_files, always_zipped=True, python_factor=2)
