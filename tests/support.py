"""What tests share: running the command, and finding files."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from gridwright.cli import main

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "gridwright"]


def run(*args, stdin=None):
    """Run the command in this process. The result has `exit_code`, `stdout` and `stderr`."""
    # Which test meets a kernel first is a matter of chance, so that note is left out.
    with patch("gridwright.jit.cache.announce_once"):
        return CliRunner().invoke(main, [str(arg) for arg in args], stdin, catch_exceptions=False)


def spawn(*args, **options):
    """Run the command as a process of its own; `options` go to `subprocess.run`."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120, **options}
    return subprocess.run([*COMMAND, *map(str, args)], check=False, **options)


def lacking(reason):
    """Skip the test, or fail it if GRIDWRIGHT_REQUIRE_TOOLS is set, as it is in CI."""
    (pytest.fail if os.environ.get("GRIDWRIGHT_REQUIRE_TOOLS") else pytest.skip)(reason)


def outside_data(name):
    """The path of a data set that is not ours to ship."""
    path = Path(os.environ.get("GRIDWRIGHT_DATA", ROOT.parent / "shared" / "data")) / name
    if not path.exists():
        lacking(f"outside data {name} is absent; GRIDWRIGHT_DATA names its folder")
    return path


def program(*names):
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    return lacking(f"{names[0]} is not installed")
