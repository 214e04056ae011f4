"""A pattern on the open plane, run by HashLife in ever longer jumps."""

from itertools import pairwise

import numpy as np

from gridwright.life.cells.hashcons import Nodes
from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.snapshot import Snapshot, as_tree
from gridwright.life.engines.hashlife import recursion, table
from gridwright.life.engines.hashlife.leaves import (
    LEAF_LEVEL,
    LEAF_STEPS,
    blocks_of,
    leaf_stepper,
    leaves_of,
)
from gridwright.life.engines.hashlife.recursion import BASE_LEVEL
from gridwright.life.engines.hashlife.store import Store
from gridwright.life.engines.protocol import Engine, Job
from gridwright.life.rule import Rule
from gridwright.life.topology import Grid

_WORK = 1 << 17  # Between two returns to Python: about 0.02 s.
# The 16 blocks of a leaf, from quarters of quarters to reading order. It is its own inverse.
_READING_ORDER = np.arange(16).reshape(2, 2, 2, 2).swapaxes(1, 2).ravel()


class HashLife(Engine):
    """`job.memory` must be set."""

    @staticmethod
    def runs(rule: Rule, grid: Grid | None) -> bool:
        return grid is None

    def __init__(self, cells: Snapshot, job: Job) -> None:
        assert job.memory
        cells = as_tree(cells)
        self._stepper = leaf_stepper(job.rule)
        self.store = Store(job.memory, job.pause)
        self.store.counters[table.STEPPER] = self._stepper.address
        self._jumped = self._jump = 0
        self._load(cells.window(cells.x, cells.y, max(cells.level, BASE_LEVEL)))

    def run(self, steps: int) -> int:
        """Work for a moment, and say how many steps that completed: 0 in the midst of a jump.

        `steps` is all that is left of the run. The jumps are powers of two that never shrink, so
        remembered results stay of use, and each size comes once or twice, as `steps` needs.
        """
        if not self.store.root:
            return steps
        if not self._jump:
            self._begin(self._next_jump(steps))
        room = self.store.make_room()
        if not recursion.descend(self.store.address, self._level, _pace(self._jump), _WORK, room):
            return 0
        self._zoom(int(self.store.nodes[self.store.root, table.RESULT]), self._level - 1)
        self._jumped, self._jump = self._jump, 0
        return self._jumped

    @property
    def nbytes(self) -> int:
        return self.store.nbytes

    def snapshot(self) -> Tree:
        """The cells after the steps that `run` has reported. Costs O(n log n) in their nodes."""
        if not self.store.root:
            return Tree.empty()
        squares, levels = np.array([0, self.store.root]), []
        for _ in range(LEAF_LEVEL, self._level):
            quarters = self.store.nodes[squares, :4]
            squares, names = np.unique(np.abs(quarters), return_inverse=True)
            levels.append(names.reshape(-1, 4).astype(np.int32))
        blocks = blocks_of(self.store.leaves[squares])[:, _READING_ORDER].ravel()
        for count in (len(blocks) // 4, len(blocks)):
            levels.append(np.arange(count, dtype=np.int32).reshape(-1, 4))
        return Tree.from_levels(blocks, levels[::-1], 1, self._x, self._y)

    def _load(self, tree: Tree) -> None:
        sixteens, leaves, *higher = tree.levels
        blocks = tree.blocks[sixteens[leaves]].reshape(-1, 16)[:, _READING_ORDER]
        quarters, before = [np.zeros((1, 4), np.int32), -higher[0][1:]], 0
        for below, nodes in pairwise(higher):
            quarters.append(np.where(nodes[1:], nodes[1:] + before, 0))
            before += len(below) - 1
        self.store.fill(leaves_of(blocks), np.concatenate(quarters))
        self._level, self._x, self._y = tree.level, tree.x, tree.y
        self._zoom(len(self.store.nodes) - 1, tree.level)

    def _zoom(self, root: int, level: int) -> None:
        """Take a new root, which has the same centre as the old."""
        shift = (1 << self._level - 1) - (1 << level - 1)
        self._level, self._x, self._y = level, self._x + shift, self._y + shift
        self.store.start_from(root, level, 0)

    def _next_jump(self, steps: int) -> int:
        if steps % LEAF_STEPS:
            return steps % LEAF_STEPS
        return min(steps & -steps, max(LEAF_STEPS, 1 << self._jumped.bit_length()))

    def _begin(self, jump: int) -> None:
        """Widen the root until no cell can leave its centre, which is all that a result holds."""
        margins = self._empty_margins()
        while margins < 2 or 1 << self._level - 3 < jump:
            self.store.make_room()
            corners = np.diag(self.store.nodes[self.store.root, :4])[:, ::-1]
            self._zoom(int(self._join(self._join(corners))[0]), self._level + 1)
            margins += 1
        self._jump = jump
        self.store.start_from(self.store.root, self._level, _pace(jump))

    def _empty_margins(self) -> int:
        """How many times, up to two, the root could shrink to its centre and lose no cell."""
        nodes = self.store.nodes
        inner = nodes[self.store.root, :4].tolist()
        for margins in range(2):
            if self._level - margins == BASE_LEVEL:
                return margins
            quarters = nodes[inner, :4].tolist()
            inner = [quarter.pop(3 - corner) for corner, quarter in enumerate(quarters)]
            if any(map(any, quarters)):
                return margins
        return 2

    def _join(self, quarters: Nodes) -> Nodes:
        """The node of each four squares."""
        quarters, nodes = np.ascontiguousarray(quarters), np.empty(quarters.size // 4, np.int32)
        table.join(self.store.address, quarters.ctypes.data, len(nodes), nodes.ctypes.data)
        return nodes


def _pace(jump: int) -> int:
    return jump.bit_length() - 1 if jump >= LEAF_STEPS else jump - LEAF_STEPS
