"""Running a pattern: which engine takes which part of the run."""

import numpy as np

from gridwright.life import dish
from gridwright.life.blocks import Blocks
from gridwright.life.rule import Grid, require_bounded
from gridwright.life.state import State, dish_box
from gridwright.life.tree import Box, Tree
from gridwright.progress import Progress


def cells_after(
    state: State,
    steps: int,
    *,
    threads: int | None,
    memory: int | None,
    timeout: float | None,
    progress: Progress | None,
) -> Tree:
    """The cells of `state`, `steps` steps later. `memory` is in bytes."""
    require_bounded(state.rule, state.grid)
    if not steps or not (state.grid or state.box):
        return state.cells
    if state.grid:
        grid, box = state.grid, dish_box(state.grid)
    else:
        assert state.box
        x, y, width, height = state.box
        box = Box(x - steps, y - steps, width + 2 * steps, height + 2 * steps)
        grid = Grid("dead", box.width, box.height)
    dish.require_runnable(grid)
    rows = state.cells.blocks_in(box).to_packed(box.width, box.height)
    after = dish.advance_packed(
        rows.reshape(-1).data,
        grid,
        steps,
        rule=state.rule,
        threads=threads,
        memory=memory,
        timeout=timeout,
        progress=progress,
    )
    packed = np.frombuffer(after, np.uint8).reshape(box.height, -1)
    return Tree.from_blocks(Blocks.from_packed(packed, box.x, box.y))
