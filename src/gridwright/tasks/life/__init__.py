"""life: the Game of Life in a square dish with dead edges."""

from typing import TYPE_CHECKING

from gridwright import lazy, tasks
from gridwright.language import N_
from gridwright.tasks.life.format import read, solve, write

if TYPE_CHECKING:
    from gridwright.tasks.life.cases import DEMANDS, KINDS, SUITE, group_of, smaller, test_of
    from gridwright.tasks.life.verdicts import check, validate
else:
    __getattr__, __dir__ = lazy.exports(__name__, tasks.LAZY_NAMES)

TITLE = N_("Life")
ORIGIN = N_("a Hungarian programming contest")
USES_FILES = False
ONE_RIGHT_OUTPUT = True
