"""Running a pattern for a picture of its end, or for an animation of the whole run."""

import os
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from gridwright.errors import BadInput
from gridwright.files import StrPath, replacing
from gridwright.life.arguments import whole_number
from gridwright.life.cells.snapshot import as_tree
from gridwright.life.cells.state import State
from gridwright.life.engines.universe import Universe, step_reporter
from gridwright.life.formats import drop_note, pictures
from gridwright.life.formats.pictures.view import checked_scale
from gridwright.progress import Note, Progress

MAX_FRAMES = 1000

_MOST_DEFAULT_GAPS = 150

AnyState = TypeVar("AnyState", bound=State)


def draw(
    start: AnyState,
    steps: int,
    path: StrPath,
    *,
    scale: Fraction | float | None = None,
    frames: int | None = None,
    threads: int | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    note: Note = drop_note,
) -> AnyState:
    """Run `start`, draw it as the extension of `path` says, and return its last state.

    A GIF shows the run in `frames` frames, and a PNG or an SVG its end. `scale` is pixels a cell.
    """
    extension = os.path.splitext(path)[1].lower()
    steps = whole_number(steps, "the number of steps", least=0)
    pixels = None if scale is None else checked_scale(scale)
    moments = _moments(steps, frames) if extension == ".gif" else [steps]
    report = step_reporter(steps, timeout, progress)
    universe = Universe(start.snapshot, start.rule, start.grid, threads=threads, memory=memory)
    states = [
        replace(start, snapshot=as_tree(universe.snapshot()), generation=start.generation + age)
        for age in universe.visit(moments, report)
    ]
    with replacing(path) as stream:
        pictures.write(stream, extension, states, pixels, note, lambda: report(steps))
    return states[-1]


def _moments(steps: int, frames: int | None) -> list[int]:
    """The steps that the frames show, evenly spaced from the first to the last."""
    if frames is None:
        # A power of two is one jump for HashLife, and keeps blinkers from flickering.
        gap = 1 << (max(steps - 1, 0) // _MOST_DEFAULT_GAPS).bit_length()
        return [*range(0, steps, gap), steps]
    if whole_number(frames, "the number of frames", least=2) > MAX_FRAMES:
        raise BadInput(f"the number of frames is {frames}, expected 2 to {MAX_FRAMES}")
    gaps = min(frames - 1, steps)
    return [0, *(steps * frame // gaps for frame in range(1, gaps + 1))]
