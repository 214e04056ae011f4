"""David Bell's dblife: `!` comments, then a row of `.` and `O` on each line, with counts."""

import re

from gridwright.life.cells.quadtree import Tree
from gridwright.life.formats import runs
from gridwright.life.formats.header import Header, on_line
from gridwright.life.formats.source import filled_lines, unexpected

_MOVES = r"(?:[0-9]*+[hjkl])*+@!?"
SIGNATURE = re.compile(rf"^[ \t]*+(?:{_MOVES}|[.O]*+(?:[2-9]|1[0-9])[0-9]*+[.O])", re.MULTILINE)
"""What plaintext never holds: the cursor's moves, or a count."""

_ROW = re.compile(r"(?:[0-9]*+[.Oo])++")
_EXPECTED = "a row of dblife, such as '3.O2.4O'"
_ALPHABET = runs.alphabet(
    {".": runs.DEAD, "Oo": runs.ALIVE, "$": runs.NEXT_ROW, "\n": runs.BLANK}, counts=True
)


def read(text: str, header: Header) -> Tree:
    """As in Golly, a line that moves the cursor is an empty row, and so is a blank one."""
    drawing, done = [], 0
    for line in filled_lines(text):
        # Line ends are kept, so that an error in the runs names the right line.
        drawing.append("$\n" * text.count("\n", done, line.start))
        done = text.find("\n", line.start) + 1
        if line.text.startswith("!"):
            with on_line(text, line):
                header.take_comment(line.text[1:].removeprefix(" "))
            drawing.append("\n")
        elif re.fullmatch(_MOVES, line.text):
            drawing.append("$\n")
        elif _ROW.fullmatch(line.text):
            drawing.append(f"{line.text}$\n")
        else:
            raise unexpected(text, line, _EXPECTED)
    cells = "".join(drawing)
    return runs.scan(cells, 0, len(cells), _ALPHABET, _EXPECTED)[0]
