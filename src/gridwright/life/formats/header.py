"""What a file says beside its cells: rule, grid, generation, size and comments."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from gridwright.errors import BadInput
from gridwright.life.cells.state import State
from gridwright.life.formats.source import Line, fault
from gridwright.life.rule import CONWAY, Rule, parse_rule
from gridwright.life.topology import Grid
from gridwright.progress import Dropped, Note

MOST_COMMENTS = 100_000
TOO_MANY_COMMENTS = f"the file has more than the limit of {MOST_COMMENTS:,} comment lines"
BOUNDARY_STATE = 6

_MARKED = re.compile(r"(.+?)(history|super)", re.IGNORECASE)
_LAST_STATES = {"LifeHistory": 5, "LifeSuper": 25}
# RLE marks these two kinds of comment with a letter, and plaintext with a word.
_LABELS = {"N": "Name: ", "O": "Author: "}
_COMMENT = re.compile(r"#(?:([CcDNO])(?:\s|$)|[CD](?![a-z])|\s)?(.*)")


@dataclass
class Header:
    """Filled in by a reader as it goes, so that a rule is refused before its cells are read."""

    note: Note
    ignore_rule: bool = False
    ignore_grid: bool = False
    """Where the user gives the rule or the grid, the file's is not parsed, and so not refused."""

    rule: Rule = CONWAY
    grid: Grid | None = None
    generation: int = 0
    size: tuple[int, int] | None = None
    """The width and height that the file declares, which need not be true."""
    placed: bool = False
    """Whether the file says where its cells lie. If not, its top left corner is read as (0, 0)."""
    family: str | None = None
    """LifeHistory or LifeSuper, if the cells carry marks: odd states are alive, even ones dead."""
    comments: list[str] = field(default_factory=list)

    def take_rule(self, spelling: str) -> None:
        name, _, suffix = spelling.partition(":")
        marked = _MARKED.fullmatch(name.strip())
        name = str(CONWAY) if self.ignore_rule else marked[1] if marked else name
        self.rule, self.grid = parse_rule(name if self.ignore_grid else f"{name}:{suffix}")
        self.family = marked and f"Life{marked[2].title()}"

    @property
    def last_state(self) -> int:
        return _LAST_STATES[self.family] if self.family else 1

    @property
    def boundary_fault(self) -> str:
        return (
            f"found {self.family}'s state {BOUNDARY_STATE}, a boundary cell that kills its "
            "neighbours, so this pattern is not plain Life"
        )

    def note_marks(self) -> None:
        if self.family:
            self.note(
                Dropped(f"of this {self.family} file only the live cells are kept, not marks")
            )

    def take_comment(self, comment: str) -> None:
        if len(self.comments) == MOST_COMMENTS:
            raise BadInput(TOO_MANY_COMMENTS)
        self.comments.append(comment)

    def take_hash_comment(self, line: str) -> None:
        """Keep a line such as `#C text`, less its marker."""
        match = _COMMENT.match(line)
        self.take_comment(_LABELS.get(match[1], "") + match[2] if match else line)

    def take_title(self, line: str) -> None:
        """Keep a line that stands above the header without the mark of a comment."""
        if not self.comments:
            self.note("the text above the pattern's header is taken as a comment")
        self.take_comment(line)


@contextmanager
def on_line(text: str, line: Line) -> Iterator[None]:
    """Give the number of `line` to any `BadInput` raised inside that has none."""
    try:
        yield
    except BadInput as error:
        error.line = error.line or fault(text, line.start, "").line
        raise


def comment_lines(state: State) -> list[str]:
    """The comments, split so that what follows a line break in one is not read as cells."""
    return [line for comment in state.comments for line in comment.splitlines() or [""]]


def hash_comments(state: State) -> Iterator[str]:
    """The lines that `take_hash_comment` reads."""
    for line in comment_lines(state):
        marks = (mark for mark, label in _LABELS.items() if line.startswith(label))
        mark = next(marks, "C")
        yield f"#{mark} {line.removeprefix(_LABELS.get(mark, ''))}".rstrip()


def encoded(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
