"""Each task's sample and example solutions."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the repository's `examples` inside the package; an editable install does not.
_FOLDER = (
    _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parents[1] / "examples"
)


def sample(name: str) -> tuple[str, str]:
    """The input and the output of a task's sample."""
    test, answer = (_FOLDER / f"{name}.{end}" for end in ("in", "out"))
    return test.read_text(encoding="ascii"), answer.read_text(encoding="ascii")


def solutions(name: str, verdict: str) -> list[Path]:
    """A task's programs that get a verdict: `accepted`, `wrong_answer`, `time_limit_exceeded`."""
    folder = _FOLDER / "solutions" / name / verdict
    return sorted(path for path in folder.glob("*.*") if path.is_file())
