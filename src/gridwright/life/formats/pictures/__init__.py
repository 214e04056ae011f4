"""Pictures of Life patterns: PNG, SVG and animated GIF."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import IO

from gridwright.errors import BadInput
from gridwright.life.cells.state import State, full_rule
from gridwright.life.formats import drop_note
from gridwright.life.formats.pictures import encoding
from gridwright.life.formats.pictures.view import DotCounts, Shades, View, view_of
from gridwright.progress import Note
from gridwright.text import short

MAX_GIF_PIXELS = 1_200_000_000

_LAST_FRAME_MILLISECONDS = 1200


def write(
    stream: IO[bytes],
    extension: str,
    states: Sequence[State],
    scale: Fraction | None = None,
    note: Note = drop_note,
    tick: Callable[[], None] = lambda: None,
) -> None:
    """Draw the states as the frames of a `.gif`, or one state as a `.png` or an `.svg`.

    `scale` is pixels a cell. `tick` is called between frames, and may raise.
    """
    view = view_of(states, scale)
    if len(states) * math.prod(view.size) > MAX_GIF_PIXELS:
        raise BadInput(
            f"the frames would pass the limit of {MAX_GIF_PIXELS:,} pixels in all; "
            "give a smaller scale or fewer frames"
        )
    pictures, caption = _shaded(states, view, tick), _caption(states, view)
    if extension == ".gif":
        encoding.write_gif(stream, view, pictures, _durations(states), caption)
    else:
        write_still = encoding.write_svg if extension == ".svg" else encoding.write_png
        write_still(stream, view, next(pictures), caption)
    if view.level and scale is None:
        side = 1 << view.level if view.level <= 16 else f"2^{view.level}"
        note(f"a dot stands for {side}×{side} cells, and is darker the more of them are alive")


def _shaded(states: Sequence[State], view: View, tick: Callable[[], None]) -> Iterator[Shades]:
    """The frames. A shade means the same in all of them, so nothing flickers."""
    frames = []
    for state in states:
        frames.append(DotCounts(state.cells, view))
        tick()
    most = max(frame.most for frame in frames)
    for frame in frames:
        yield frame.shades(most)
        tick()


def _durations(states: Sequence[State]) -> list[int]:
    """Milliseconds. A run that ends as it began loops evenly; any other rests on its last frame."""
    each = 240 if len(states) <= 16 else 120 if len(states) <= 64 else 80
    durations = [each] * len(states)
    if states[0].cells == states[-1].cells:
        durations[0] = durations[-1] = each // 2
    else:
        durations[-1] = _LAST_FRAME_MILLISECONDS
    return durations


def _caption(states: Sequence[State], view: View) -> str:
    """What the file says of itself, so that a pixel can be traced back to its cells."""
    first, last = (short(state.generation) for state in (states[0], states[-1]))
    when = f"generation {last}" if len(states) == 1 else f"generations {first} to {last}"
    scale = f"{view.zoom}/2^{view.level}" if view.level else view.zoom
    return (
        f"Life, rule {full_rule(states[0])}, {when}; "
        f"top left cell ({short(view.x)}, {short(view.y)}); scale {scale}"
    )
