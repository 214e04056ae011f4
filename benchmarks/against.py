"""Today's benchmarks, run on another commit's Gridwright.

The other side is this module, run by that commit's Python. It measures one row for each line that
it reads, so the two sides take turns and never compete for the processor.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path

from benchmarks.measure import ROOT, Row


@contextmanager
def rows_at(commit: str, group: str) -> Iterator[Iterator[Row]]:
    """The group's rows at `commit`. They end early if one needs what that commit lacks."""
    command = [_python_of(commit), "-m", "benchmarks.against", group]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as worker:

        def next_line() -> str:
            print(file=worker.stdin, flush=True)
            return worker.stdout.readline()

        yield (Row(*json.loads(line)) for line in iter(next_line, ""))


def _python_of(commit: str) -> Path:
    """The commit is checked out once, into the temporary folder, and installed from its lock."""
    digest = subprocess.check_output(["git", "rev-parse", commit], cwd=ROOT, text=True).strip()
    folder = Path(tempfile.gettempdir(), f"gridwright-{digest[:12]}")
    if not folder.exists():
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", digest], cwd=folder, check=True)
    plain = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    install = ["uv", "sync", "--quiet", "--locked", "--all-groups", "--python", sys.executable]
    subprocess.run(install, cwd=folder, env=plain, check=True)
    return folder / ".venv" / "bin" / "python"


def _serve(group: str) -> None:
    answers, requests = sys.stdout, iter(sys.stdin)
    next(requests)
    with redirect_stdout(sys.stderr):
        for row in import_module(f"benchmarks.{group}").rows():
            print(json.dumps(row, default=bool), file=answers, flush=True)
            if not next(requests, ""):
                return


if __name__ == "__main__":
    _serve(sys.argv[1])
